"""Imports without files: the author's modules come with the program, and the standard library with the runtime."""

import importlib.machinery
import marshal
import os
import sys
import types
import zlib
from pathlib import Path
from typing import NamedTuple

_LEFT_OUT = {"__pycache__", "_pyrepl", "curses", "ensurepip", "idlelib", "pydoc_data", "site-packages", "tkinter"}
_LEFT_OUT |= {"test", "turtledemo", "venv"}


class Module(NamedTuple):
    path: str
    is_package: bool
    data: bytes
    """Bytecode in a program, and compressed source in the library."""


program: dict[str, Module] = {}
"""The author's modules, and those of the library that they were seen to need."""
own_files: set[str] = set()
"""The paths of the author's."""
_library: dict[str, Module] = {}


def name_of(path: str) -> tuple[str, bool]:
    """The module of a file, and whether it is a package."""
    name = path.removesuffix(".py").replace("/", ".")
    return name.removesuffix(".__init__"), name.endswith(".__init__")


def compiled(path: str, source: bytes) -> bytes:
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True))


class _Importer:
    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        found = program.get(name) or _library.get(name)
        if found is None:
            return None
        spec = importlib.machinery.ModuleSpec(name, self, origin=found.path, is_package=found.is_package)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        name = module.__name__
        if name not in program:
            path, is_package, source = _library[name]
            program[name] = Module(path, is_package, compiled(path, zlib.decompress(source)))
        exec(marshal.loads(program[name].data), vars(module))


def take_over() -> None:
    """Reads the standard library while the runtime is made, which is the last time that there are files."""
    root = Path(os.environ["PYTHONHOME"])
    for folder, folders, files in root.walk():
        folders[:] = set(folders) - _LEFT_OUT
        for file in (folder / name for name in files if name.endswith(".py")):
            name, is_package = name_of(file.relative_to(root).as_posix())
            if name not in sys.modules:
                _library[name] = Module(str(file), is_package, zlib.compress(file.read_bytes()))
    sys.meta_path[sys.meta_path.index(importlib.machinery.PathFinder)] = _Importer()
