"""CaboCha as the parser. Only its boundaries and heads are used, so any dictionary will do."""

import threading
from collections.abc import Sequence

from forst.errors import ForstError, import_extra
from forst.syntax.alignment import align
from forst.syntax.lattice import read_lattice
from forst.syntax.tree import Parser, Tree
from forst.text.tokens import Token

_INSTALL = "CaboCha itself, with MeCab, CRF++ and a UTF-8 model (https://taku910.github.io/cabocha/)"


class CabochaParser(Parser):
    def __init__(self) -> None:
        try:
            cabocha = import_extra("CaboCha", "cabocha")
        except ForstError as error:
            raise ForstError("{error}, after installing {install}", error=error, install=_INSTALL) from error
        try:
            self._parser = cabocha.Parser("")
        except RuntimeError as error:
            raise ForstError(
                "CaboCha cannot start; check the installation of {install}", install=_INSTALL
            ) from error
        self._format = cabocha.FORMAT_LATTICE
        self._lock = threading.Lock()  # CaboCha reuses one tree for every sentence

    def parse(self, tokens: Sequence[Token]) -> Tree:
        sentence = "".join(token.text for token in tokens)
        with self._lock:
            parsed = self._parser.parse(sentence)
            if parsed is None:
                raise ForstError(
                    "CaboCha cannot parse the sentence that starts {sentence!r}", sentence=sentence[:20]
                )
            lattice = parsed.toString(self._format)
        return align(tokens, next(read_lattice(lattice, "CaboCha's output"), []))
