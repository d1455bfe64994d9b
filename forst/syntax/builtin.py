"""The built-in parser: a network cuts tokens into bunsetsu and scores each pair of them."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, pairwise
from pathlib import Path

import numpy as np

from forst.errors import ForstError
from forst.syntax.network import KEY_TOKENS, LONGEST_STRETCH, REACH, Network, Weights, shapes
from forst.syntax.tree import ROOT, Tree, build_tree, key_positions
from forst.text.tokens import Token
from forst.weights import load_weights, pack_words, save_weights, unpack_words

_KIND, _VERSION = "parser", 1
_COMMA = "補助記号-読点"
FEATURES = 4


def token_features(token: Token) -> tuple[str, str, str, str]:
    """What the network knows of a token. Widths, and 「，」 for 「、」, make no difference."""
    word = "、" if token.tag == _COMMA else unicodedata.normalize("NFKC", token.lemma)
    return f"w{token.pos} {word}", f"t{token.tag}", f"f{token.pos} {token.form}", f"c{token.pos} {word[-1:]}"


def key_tokens(tokens: Sequence[Token], bounds: Sequence[int], offset: int = 0) -> list[int]:
    """The indexes of the tokens that stand for each bunsetsu, given where each starts and the last stops."""
    indexes: list[int] = []
    for first, stop in pairwise(bounds):
        content, last_word = key_positions(tokens[first:stop])
        first += offset
        indexes += first, first + content, first + last_word, stop + offset - 1
    return indexes


class BuiltinParser:
    def __init__(self, features: Sequence[str], weights: Weights) -> None:
        """`features` names the embedding's rows; row 0 stands for any that is unknown."""
        self._features = features
        self._network = Network({name: array.astype(np.float32) for name, array in weights.items()})
        ids = dict(zip(features, range(len(features)), strict=True))
        embedding = self._network.weights["embedding"]

        @lru_cache(maxsize=1 << 15)
        def embed(token: Token) -> bytes:
            word, tag, form, last = [embedding[ids.get(feature, 0)] for feature in token_features(token)]
            return bytes((word + tag + form + last).data)

        self._embed = embed
        self._gap = bytes(embedding[0].nbytes * REACH)

    @classmethod
    def load(cls, path: str | Path) -> "BuiltinParser":
        weights = load_weights(path, _KIND, _VERSION, ["features"])
        features = unpack_words(weights.pop("features"))
        if {name: array.shape for name, array in weights.items()} != shapes(len(features)):
            raise ForstError("{path}: the parser model's arrays do not fit each other", path=path)
        return cls(features, weights)

    def save(self, path: str | Path) -> None:
        halved = {name: array.astype(np.float16) for name, array in self._network.weights.items()}
        save_weights(path, _KIND, _VERSION, {**halved, "features": pack_words(self._features)})

    def parse(self, tokens: Sequence[Token]) -> Tree:
        return self.parse_all([tokens])[0]

    def parse_all(self, sentences: Sequence[Sequence[Token]]) -> list[Tree]:
        """The sentences go through the network as one, kept apart by rows of zeros."""
        if not any(sentences):
            return [Tree([]) for _ in sentences]
        network = self._network
        embedded = self._gap.join([b"".join(map(self._embed, tokens)) for tokens in sentences])
        states = network.token_states(
            np.frombuffer(embedded, np.float32).reshape(-1, len(self._gap) // (4 * REACH))
        )
        begins = (network.boundary_scores(states) > 0).tolist()
        keys: list[int] = []
        layouts, gaps = [], []
        offset = 0
        for tokens in sentences:
            starts = [0, *compress(range(1, len(tokens)), begins[offset + 1 : offset + len(tokens)])][
                : len(tokens)
            ]
            own = key_tokens(tokens, [*starts, len(tokens)], offset)
            stretches = []
            first = 0
            while first < len(starts):
                stop = _end_of_stretch(tokens, starts, first)
                stretches.append((first, slice(row := len(keys) // KEY_TOKENS, row + stop - first)))
                keys += own[first * KEY_TOKENS : stop * KEY_TOKENS] + [0] * KEY_TOKENS
                gaps.append(row + stop - first)
                first = stop
            layouts.append((tokens, starts, stretches))
            offset += len(tokens) + REACH
        as_dependent, as_head = network.roles(
            states, np.array(keys[:-KEY_TOKENS]).reshape(-1, KEY_TOKENS), gaps[:-1]
        )
        trees = []
        for tokens, starts, stretches in layouts:
            heads: list[int] = []
            for first, rows in stretches:
                heads += [
                    first + head
                    for head in _attach(network.pair_scores(as_dependent[rows], as_head[rows]).tolist())
                ]
                heads.append(len(starts) - 1)
            trees.append(build_tree(tokens, starts, [*heads[:-1], ROOT]) if tokens else Tree([]))
        return trees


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
