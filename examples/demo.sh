#!/bin/sh
# The rules stop one false description, the audit stops another, and a true one passes. Any other verdict fails this.
cd "$(dirname "$0")/.." || exit 2

show() {
  code=$1
  shift
  printf '\n$ prgate %s\n' "$*"
  prgate "$@"
  [ $? = "$code" ]
}

# reply.json is a model's saved answer to `prgate audit --prompt`, so that this needs no model.
show 1 check examples/draft.md --diff examples/change.diff &&
  show 1 audit examples/second-draft.md --diff examples/change.diff --verdict examples/reply.json &&
  show 0 check examples/final.md --diff examples/change.diff
