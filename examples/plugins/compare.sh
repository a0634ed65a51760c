#!/usr/bin/env bash
# Indexes a copy of a repository with a built-in extractor and with the same code as a plugin.
# It fails unless the exports are the same bytes, and prints the least time of each full build.
set -euo pipefail
usage='usage: compare.sh LANGUAGE REPOSITORY [RUNS]'
language=${1:?$usage}
source=${2:?$usage}
runs=${3:-5}
ctxgraph=${CTXGRAPH_BIN:-ctxgraph}
plugin=$(cd "$(dirname "$0")" && pwd)/$language/$language.wasm

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch/data LC_ALL=C
for way in native plugin; do
  cp -RH "$source" "$scratch/$way"
  rm -rf "$scratch/$way/.ctxgraph"
  mkdir "$scratch/$way/.ctxgraph"
done
"$ctxgraph" -C "$scratch/plugin" plugin add "$plugin"

for _ in $(seq "$runs"); do
  for way in native plugin; do
    TIMEFORMAT="$way %R %U %S"
    { time "$ctxgraph" -C "$scratch/$way" build --full >/dev/null 2>&3; } 3>&2 2>>"$scratch/times"
  done
done

for way in native plugin; do
  "$ctxgraph" -C "$scratch/$way" export --format jsonl >"$scratch/$way.jsonl"
done
grep -q "\"language\":\"$language\"" "$scratch/plugin.jsonl"
cmp "$scratch/native.jsonl" "$scratch/plugin.jsonl"
echo "the exports are identical: $(wc -l <"$scratch/native.jsonl") lines"

awk '
  !($1 in wall) || $2 < wall[$1] { wall[$1] = $2 }
  !($1 in cpu) || $3 + $4 < cpu[$1] { cpu[$1] = $3 + $4 }
  END {
    row = "%s: native %.2f s, plugin %.2f s, ratio %.2f\n"
    printf row, "wall", wall["native"], wall["plugin"], wall["plugin"] / wall["native"]
    printf row, "CPU", cpu["native"], cpu["plugin"], cpu["plugin"] / cpu["native"]
  }' "$scratch/times"
