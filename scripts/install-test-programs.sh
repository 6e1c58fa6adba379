#!/bin/sh
# Installs the real programs that tests/integration drives. Those already there are kept.
set -eu
prefix=${PRGATE_TEST_PROGRAMS:?run this through make integration}

missing=
for program in gitea actionlint llama-server lefthook; do
  [ -x "$prefix/bin/$program" ] || missing=yes
done
if [ -n "$missing" ]; then
  command -v micromamba >/dev/null || { echo "make integration needs micromamba on PATH" >&2; exit 2; }
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    gitea actionlint lefthook 'llama.cpp=*=cpu*'
  chmod -R a+rX "$prefix"
fi

command -v npm >/dev/null || { echo "make integration needs npm on PATH, to install husky" >&2; exit 2; }

# The test runners that `prove` drives, each in a folder of its own.
toolchain() {
  [ -x "$prefix/$1/bin/$1" ] && return
  command -v micromamba >/dev/null || { echo "make integration needs micromamba on PATH" >&2; exit 2; }
  micromamba create --quiet --yes --prefix "$prefix/$1" --override-channels --channel conda-forge "$2"
}
toolchain go go-nocgo
toolchain cargo rust
if [ ! -x "$prefix/js/node_modules/.bin/vitest" ] || [ ! -x "$prefix/js/node_modules/.bin/jest" ]; then
  npm install --silent --no-audit --no-fund --save-exact --prefix "$prefix/js" jest@30.5.2 vitest@4.1.12 vite@7.3.8
fi

if ! command -v chromium >/dev/null; then
  if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "make integration needs chromium on PATH: install it with your package manager" >&2
    exit 2
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-noto-color-emoji >/dev/null
fi
