# What the areas of `.ci/run` share. They source it, and get a `$scratch` folder that is removed at the end.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
tools=$PWD/.ci/tools.sh
: "${CTXGRAPH_BIN:?must name the ctxgraph binary}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A new minor release of a linter may bring new rules.
RUFF='ruff==0.17.*'
MYPY='mypy==2.5.*'

# Two areas may run at once, and apt fails if it finds its own locks taken.
apt_install() (
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  exec 9<"$tools"
  flock 9
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" 9<&-
)

# need COMMAND PACKAGE...: installs the Debian packages unless the command is there.
need() {
  command -v "$1" >/dev/null || apt_install "${@:2}"
}

# need_conda COMMAND PACKAGE...: installs conda-forge's packages unless the command is there.
need_conda() {
  command -v "$1" >/dev/null && return
  local conda
  conda=$(command -v micromamba || command -v conda) || { echo "install micromamba, or ${*:2}"; exit 1; }
  "$conda" create -y -q -p "$scratch/conda-$1" --override-channels -c conda-forge "${@:2}"
  PATH="$scratch/conda-$1/bin:$PATH"
}

# pack FOLDER [OPTION...]: makes packages of the binary, less its symbols, which are slow to compress.
pack() {
  strip -o "$scratch/ctxgraph" "$CTXGRAPH_BIN"
  python3 cli/packaging/package.py "$scratch/ctxgraph" "$@"
}

# Installs Python packages in the scratch folder, and puts them and their python3 on PATH.
pip_install() {
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  python3 -m venv "$scratch/python"
  PATH="$scratch/python/bin:$PATH"
  pip install -q --disable-pip-version-check "$@"
}

# Fails if the Go files in a folder are not formatted, or do not parse.
check_gofmt() {
  local unformatted
  unformatted=$(gofmt -l "$1")
  [ -z "$unformatted" ] || { echo "gofmt would change $unformatted"; exit 1; }
}
