"""Runs the benchmarks, or those named, and exits 1 if a ratio is over its limit."""

import pkgutil
import sys
from importlib import import_module

import benchmarks


def main(wanted: list[str]) -> int:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    names = [name for name in names if name not in ("__main__", "measuring")]
    if unknown := set(wanted) - set(names):
        sys.exit(f"no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(names)}")
    over = 0
    for name in wanted or names:
        print(name)
        for ratio in import_module(f"benchmarks.{name}").measure():
            is_over = ratio.limit is not None and ratio.value > ratio.limit
            limit = "" if ratio.limit is None else f" ({'OVER the ' * is_over}limit {ratio.limit:g})"
            print(f"  {ratio.name:<58}{ratio.value:8.2f} x {ratio.baseline}{limit}", flush=True)
            over += is_over
    return int(over > 0)


sys.exit(main(sys.argv[1:]))
