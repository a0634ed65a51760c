#!/usr/bin/env bash
# Indexes a copy of a repository with the built-in Go extractor and with the same code as a plugin.
# It fails unless the exports are the same bytes, and prints the least time of each full build.
set -euo pipefail
source=${1:?usage: compare.sh REPOSITORY [RUNS]}
runs=${2:-5}
ctxgraph=${CTXGRAPH_BIN:-ctxgraph}
plugin=$(cd "$(dirname "$0")" && pwd)/go.wasm

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache LC_ALL=C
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
grep -q '"language":"go"' "$scratch/plugin.jsonl"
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
