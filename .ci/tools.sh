# What the areas of `.ci/run` share. They source it, and get a `$scratch` folder that is removed at the end.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
: "${CTXGRAPH_BIN:?must name the ctxgraph binary}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A new minor release of a linter may bring new rules.
RUFF='ruff==0.17.*'
MYPY='mypy==2.5.*'

apt_install() {
  local sudo
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

# need COMMAND PACKAGE...: installs the Debian packages unless the command is there.
need() {
  command -v "$1" >/dev/null || apt_install "${@:2}"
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
