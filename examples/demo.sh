#!/bin/sh
# Checks a poor description of a change, and then a true one. It fails unless they get the verdicts they deserve.
cd "$(dirname "$0")/.." || exit 2

show() {
  printf '\n$ prgate check examples/%s --diff examples/change.diff\n' "$1"
  prgate check "examples/$1" --diff examples/change.diff
  [ $? = "$2" ]
}

show draft.md 1 && show final.md 0
