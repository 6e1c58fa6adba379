#!/bin/sh
# Runs a command in a new network namespace that has loopback alone. Where none can be made, it says so and runs nothing.
set -eu
PATH=$PATH:/usr/sbin:/sbin

for flags in --net "--net --map-root-user"; do
  if unshare $flags ip link set lo up 2>/dev/null; then
    exec unshare $flags sh -c 'ip link set lo up && exec "$@"' sh "$@"
  fi
done
echo "SKIPPED: real clients run only in a network namespace, and none can be made here." >&2
echo "That takes Linux with unshare and ip, and either root or user namespaces." >&2
