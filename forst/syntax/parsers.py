"""Choosing a parser by name."""

from functools import cache
from pathlib import Path

from forst.errors import ForstError
from forst.resources import resource
from forst.syntax.builtin import BuiltinParser
from forst.syntax.tree import Parser


@cache
def load_parser(name: str | Path = "builtin") -> Parser:
    """The parser "builtin", "cabocha" or "ginza", or the one in a file from `forst train parser`."""
    if name == "builtin":
        return BuiltinParser.load(resource("parser.npz"))
    if name == "cabocha":
        from forst.syntax.cabocha import CabochaParser

        return CabochaParser()
    if name == "ginza":
        from forst.syntax.ginza import GinzaParser

        return GinzaParser()
    if not Path(name).exists():
        raise ForstError(
            "no parser '{name}': choose builtin, cabocha, ginza, or a file from `forst train parser`",
            name=name,
        )
    return BuiltinParser.load(name)
