#!/bin/sh
# Installs the named clients of tests/clients/pins.txt, or all of them, each in a folder of its own.
# One that is there at its pinned version is kept.
set -eu
prefix=${PRGATE_TEST_CLIENTS:?run this through make clients}
pins=$(dirname "$0")/../tests/clients/pins.txt

need() {
  command -v "$1" >/dev/null || { echo "make clients needs $1 on PATH" >&2; exit 2; }
}

[ $# -gt 0 ] || set -- $(awk '/^[a-z]/ { print $1 }' "$pins")
for name; do
  read -r registry package version <<PIN
$(awk -v name="$name" '$1 == name { print $2, $3, $4 }' "$pins")
PIN
  [ -n "$version" ] || { echo "there is no client named $name: see tests/clients/pins.txt" >&2; exit 2; }
  folder=$prefix/$name-$version
  [ ! -e "$folder/installed" ] || continue
  echo "installing $package $version"
  rm -rf "$folder"
  if [ "$registry" = npm ]; then
    need npm
    mkdir -p "$folder"
    npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel error "$package@$version" >/dev/null
  else
    need micromamba
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$package==$version"
  fi
  touch "$folder/installed"
done

# The CI runners install prgate with no network, from these.
case " $* " in *" act "* | *" gitlab-ci-local "*)
  rm -rf "$prefix/wheels"
  .venv/bin/python -m pip wheel --quiet --wheel-dir "$prefix/wheels" . hatchling
esac
