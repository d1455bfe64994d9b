"""Text to UniDic tokens, through MeCab."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from forst.errors import ForstError


@dataclass(slots=True, eq=False)
class Token:
    """A word as the dictionary knows it. Equal ones are shared: never change one."""

    text: str  # the surface and any space before it: a sentence's texts add up to the sentence
    surface: str
    pos: str  # 名詞
    tag: str  # 名詞-普通名詞-サ変可能
    conjugation: str  # 五段-カ行, or empty
    form: str  # 連用形-イ音便, or empty
    lemma: str  # 語彙素, as UniDic prints it: 為る, ベンチャー-venture. An unknown word's is its surface
    base: str  # the dictionary form in the surface's own spelling: する
    features: str  # MeCab's CSV, whole


_local = threading.local()  # a tagger keeps its lattice between calls, so threads cannot share one


def _tagger() -> Any:
    if not hasattr(_local, "tagger"):
        import MeCab
        import unidic_lite

        folder = Path(unidic_lite.DICDIR).as_posix()
        formats = r'-O "" -F "%H\\t%M\\n" -U "%H\\t%M\\n" -E "\\n"'
        _local.tagger = MeCab.Tagger(f'-r "{folder}/mecabrc" -d "{folder}" {formats}')
    return _local.tagger


@lru_cache(maxsize=1 << 15)
def _token(line: str) -> Token:
    features, _, text = line.partition("\t")
    surface = text.lstrip(" \t\v")
    fields = features.split(",", 11)
    known = len(fields) > 11
    return Token(
        text=text,
        surface=surface,
        pos=fields[0],
        tag="-".join(level for level in fields[:4] if level != "*"),
        conjugation=fields[4].strip("*"),
        form=fields[5].strip("*"),
        lemma=fields[7] if known else surface,
        base=fields[10] if known else surface,
        features=features,
    )


def tokenize(text: str) -> list[Token]:
    """Tokens whose `text` joins to the input, less trailing space; a newline or NUL reads as a space."""
    try:
        output = _tagger().parse(text.replace("\n", " ").replace("\0", " "))
    except TypeError:
        raise ForstError("the text holds a lone surrogate, which is not a character") from None
    if output is None:
        raise ForstError("MeCab cannot read this run of {count:,} characters", count=len(text))
    return list(map(_token, output.split("\n")[:-2]))
