"""The built-in parser: a network cuts tokens into bunsetsu and scores each pair of them."""

import struct
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from forst.errors import ForstError
from forst.syntax.network import KEY_TOKENS, LONGEST_STRETCH, Network, Weights, shapes
from forst.syntax.tree import ROOT, Tree, build_tree, key_positions
from forst.text.tokens import Token
from forst.weights import load_weights, pack_words, save_weights, unpack_words

_KIND, _VERSION = "parser", 1
_COMMA = "補助記号-読点"
FEATURES = 4
_PACKED_IDS = struct.Struct(f"{FEATURES}i")


def token_features(token: Token) -> tuple[str, str, str, str]:
    """What the network knows of a token. Widths, and 「，」 for 「、」, make no difference."""
    word = "、" if token.tag == _COMMA else unicodedata.normalize("NFKC", token.lemma)
    return f"w{token.pos} {word}", f"t{token.tag}", f"f{token.pos} {token.form}", f"c{token.pos} {word[-1:]}"


def key_tokens(tokens: Sequence[Token], bounds: Sequence[int]) -> list[int]:
    """The indexes of the tokens that stand for each bunsetsu, given where each starts and the last stops."""
    indexes: list[int] = []
    for first, stop in pairwise(bounds):
        content, last_word = key_positions(tokens[first:stop])
        indexes += first, first + content, first + last_word, stop - 1
    return indexes


class BuiltinParser:
    def __init__(self, features: Sequence[str], weights: Weights) -> None:
        """`features` names the embedding's rows; row 0 stands for any that is unknown."""
        self._features = features
        self._network = Network({name: array.astype(np.float32) for name, array in weights.items()})
        ids = dict(zip(features, range(len(features)), strict=True))
        self._feature_ids: Callable[[Token], bytes] = lru_cache(maxsize=1 << 15)(
            lambda token: _PACKED_IDS.pack(*[ids.get(feature, 0) for feature in token_features(token)])
        )

    @classmethod
    def load(cls, path: str | Path) -> "BuiltinParser":
        weights = load_weights(path, _KIND, _VERSION, ["features"])
        features = unpack_words(weights.pop("features"))
        if {name: array.shape for name, array in weights.items()} != shapes(len(features)):
            raise ForstError(f"{path}: the parser model's arrays do not fit each other")
        return cls(features, weights)

    def save(self, path: str | Path) -> None:
        halved = {name: array.astype(np.float16) for name, array in self._network.weights.items()}
        save_weights(path, _KIND, _VERSION, {**halved, "features": pack_words(self._features)})

    def parse(self, tokens: Sequence[Token]) -> Tree:
        if not tokens:
            return Tree([])
        network = self._network
        ids = np.frombuffer(b"".join(map(self._feature_ids, tokens)), np.intc).reshape(-1, FEATURES)
        states = network.token_states(network.weights["embedding"].take(ids.T, axis=0).sum(axis=0))
        begins = network.boundary_scores(states) > 0
        begins[0] = True
        starts = begins.nonzero()[0].tolist()
        keys = np.array(key_tokens(tokens, [*starts, len(tokens)])).reshape(-1, KEY_TOKENS)
        heads: list[int] = []
        while (first := len(heads)) < len(starts):
            stop = _end_of_stretch(tokens, starts, first)
            scores = network.arc_scores(states, keys[first:stop]).tolist()
            heads += [first + head for head in _attach(scores)]
            heads.append(len(starts) - 1)
        heads[-1] = ROOT
        return build_tree(tokens, starts, heads)


def _end_of_stretch(tokens: Sequence[Token], starts: Sequence[int], first: int) -> int:
    """A very long sentence is parsed in stretches, cut after a clause or a comma, to keep time linear."""
    if len(starts) - first <= LONGEST_STRETCH:
        return len(starts)

    def fitness(stop: int) -> tuple[bool, bool, int]:
        word, mark = tokens[starts[stop] - 2 : starts[stop]]
        return mark.tag == _COMMA, bool(word.form) or word.tag == "助詞-接続助詞", stop

    return max(range(first + LONGEST_STRETCH // 2, first + LONGEST_STRETCH + 1), key=fitness)


def _attach(scores: list[list[float]]) -> list[int]:
    """Heads for all but the last bunsetsu. From the right, each takes its best head that crosses no arc."""
    reachable = [len(scores) - 1]
    heads = []
    for index in reversed(range(len(scores) - 1)):
        head = max(reachable, key=scores[index].__getitem__)
        reachable[reachable.index(head) + 1 :] = [index]
        heads.append(head)
    return heads[::-1]
