"""A short way to prgate's own bytecode, for the runs that are mostly imports.

Python's search for a module costs more than loading it, and a hook loads over a hundred. This finder knows where they
are. It takes only bytecode that Python wrote and would take too, and leaves every other case to the usual import.
"""

import marshal
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

# Bytecode opens with four fields of four bytes: a magic number, flags, and its source's time and size (PEP 552).
_FIELD = 4
_HEADER = 4 * _FIELD


class _Loaded(SourceFileLoader):
    code: CodeType

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = self.path
        exec(self.code, module.__dict__)


class QuickFinder:
    """Finds the modules in the package at `folder`. `sample` is the path of some bytecode that this Python uses."""

    def __init__(self, folder: str, sample: str) -> None:
        self._parent, package = os.path.split(folder)
        self._prefix = f"{package}."
        self._ending = os.path.basename(sample).partition(".")[2]
        with open(sample, "rb", buffering=0) as file:
            self._opening = file.read(_FIELD) + bytes(_FIELD)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(self._prefix):
            return None
        stem = f"{self._parent}{os.sep}{name.replace('.', os.sep)}"
        spec = self._spec(name, stem)
        if not spec and (spec := self._spec(name, f"{stem}{os.sep}__init__")):
            spec.submodule_search_locations = [stem]
        return spec

    def _spec(self, name: str, stem: str) -> ModuleSpec | None:
        folder, _, module = stem.rpartition(os.sep)
        loader = _Loaded(name, f"{stem}.py")
        try:
            source = os.stat(loader.path)
            with open(f"{folder}/__pycache__/{module}.{self._ending}", "rb", buffering=0) as file:
                data = file.read()
            stamp = int(source.st_mtime).to_bytes(_FIELD, "little") + source.st_size.to_bytes(_FIELD, "little")
            if data[:_HEADER] != self._opening + stamp:
                return None
            loader.code = marshal.loads(memoryview(data)[_HEADER:])
        except (OSError, OverflowError, EOFError, ValueError):
            return None
        return ModuleSpec(name, loader, origin=loader.path)


def use_quick_imports() -> None:
    try:
        finder = QuickFinder(os.path.dirname(os.path.dirname(__file__)), __spec__.cached or "")
    except OSError:
        return  # this installation keeps no bytecode
    sys.meta_path.insert(0, finder)
