"""Text and JSON, as people save them."""

import codecs
import json
import re

from ._bridge import EngineError
from ._readers import reader

_STRING = r'"(?:[^"\\]|\\.)*+"'
_COMMENTS = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMAS = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")


def text_of(path: str, data: bytes) -> str:
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = codecs.utf_16_decode(data, "strict", True)[0]
        else:
            text = data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise ValueError(f"{path}: it is not text in UTF-8 or UTF-16") from None
    return text.replace("\r\n", "\n")


def json_of[T](path: str, data: bytes, kind: type[T]) -> T:
    text, read = text_of(path, data), reader(kind, is_json=True)
    try:
        value: T = read(_parse(text))
    except (ValueError, EngineError, RecursionError, OverflowError) as error:
        raise ValueError(f"{path}: {error}") from None
    return value


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        return json.loads(_TRAILING_COMMAS.sub(_blank, _COMMENTS.sub(_blank, text)))


def _blank(match: re.Match[str]) -> str:
    """Spaces for all but a string, so that an error keeps its line and column."""
    return match[1] or re.sub(r"[^\n]", " ", match[0])
