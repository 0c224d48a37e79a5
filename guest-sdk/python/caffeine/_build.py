"""Turns sources into a program. `caffeine build` runs this in the very Python that will run the result."""

import ast
import contextlib
import importlib
import io
import marshal
import sys
from collections.abc import Iterator
from typing import NamedTuple

from . import _faults, _generated, _loading, _modules, _state
from ._modules import Module

SOURCES, PROGRAM, ERRORS = b"S", b"P", b"E"
"""The first byte of the runtime's input, or of its reply to sources."""
MARKING_PROGRAM = b"M"
"""`caffeine dev` puts this in the place of `PROGRAM`."""
NOTHING_DECLARED = '{"version":1,"types":[],"systems":[]}'


class Built(NamedTuple):
    declaration: str
    reply: bytes


def build(data: bytes) -> Built:
    """`data` is the path of the entry, and then the path and the text of each file."""
    first, *rest = _state.split(data)
    files = dict(zip((path.decode() for path in rest[::2]), rest[1::2], strict=True))
    entry = first.decode()
    folder = entry[: entry.rfind("/") + 1]
    errors = [error for path, source in files.items() if (error := _add(path, folder, source))]
    if not errors:
        try:
            # The game will print it all again.
            with contextlib.redirect_stdout(io.StringIO()):
                return _link(_modules.name_of(entry.removeprefix(folder))[0], files)
        except _faults.DeclarationError as error:
            errors.append(str(error))
        except BaseException as error:
            errors.append(_import_error(error, entry, files))
    return Built(NOTHING_DECLARED, ERRORS + "\n".join(errors).encode(errors="replace"))


def _add(path: str, folder: str, source: bytes) -> str | None:
    """Compiles a file, or gives its error."""
    name, is_package = _modules.name_of(path.removeprefix(folder))
    top = name.partition(".")[0]
    if top in sys.modules or top in sys.builtin_module_names:
        return f"{path}:1: error: `import {top}` gives a module of Python or of the SDK; give this another name"
    try:
        _modules.program[name] = Module(path, is_package, _modules.compiled(path, source))
    except SyntaxError as error:
        text = f"{path}:{error.lineno or 1}:{error.offset or 1}: error: {type(error).__name__}: {error.msg}"
        return text + _excerpt(source, error.lineno or 1, error.offset)
    _modules.own_files.add(path)
    # A folder is a package even without an `__init__.py`.
    while name := name.rpartition(".")[0]:
        _modules.program.setdefault(name, Module(folder + name, True, _modules.compiled(name, b"")))
    return None


def _excerpt(source: bytes, line: int, column: int | None = None) -> str:
    text = "".join(source.decode(errors="replace").split("\n")[line - 1 : line]).rstrip().replace("\t", " ")
    return f"\n{line:5} | {text}" + (f"\n      | {'^':>{column}}" if column and column > 0 else "")


def _import_error(error: BaseException, entry: str, files: dict[str, bytes]) -> str:
    frames, (name, message) = _faults.frames_of(error), _faults.summary(error)
    place = frames[0][1] if frames else f"{entry}:1"
    path, _, line = place.rpartition(":")
    text = f"{place}: error: {name}{message and ': '}{message}{_excerpt(files[path], int(line))}"
    return text + "".join(f"\n  in {function} at {place}" for function, place in frames[1:])


def _link(entry: str, files: dict[str, bytes]) -> Built:
    known = set(_generated.compiled)
    _loading.load(entry, is_checked=True)
    declaration = _loading.declaration()
    # What a function imports from the library is then compiled here, and not in the middle of a tick.
    library = sys.stdlib_module_names - {name for name, it in _modules.program.items() if it.path in files}
    for name in sorted({name for source in files.values() for name in _imports(source)}):
        if name.partition(".")[0] in library:
            with contextlib.suppress(Exception):
                importlib.import_module(name)
    modules = {name: tuple(module) for name, module in _modules.program.items()}
    generated = {source: code for source, code in _generated.compiled.items() if source not in known}
    return Built(declaration, PROGRAM + marshal.dumps((entry, declaration, list(files), modules, generated)))


def _imports(source: bytes) -> Iterator[str]:
    """The names that may be modules, in all of a file's `import` statements."""
    statements: list[ast.AST] = [ast.parse(source)]
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (it.name for it in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from (node.module, *(f"{node.module}.{it.name}" for it in node.names))
        for part in "body", "orelse", "finalbody", "handlers", "cases":
            statements += getattr(node, part, ())


def install(data: bytes) -> str:
    """Imports a program, and gives its declaration."""
    entry, declaration, files, modules, generated = marshal.loads(data)
    _modules.program.update({name: Module(*module) for name, module in modules.items()})
    _modules.own_files.update(files)
    _generated.compiled.update(generated)
    _loading.load(entry, is_checked=False)
    return str(declaration)
