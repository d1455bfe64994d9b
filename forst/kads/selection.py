"""KeyBERT's two ways to choose keywords that are close to the text and far from one another."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from forst.kads.options import Selection
from forst.weights import Array

POOL = 20  # Max Sum chooses among this many of the most relevant candidates (the paper's section 4.4.2)
DIVERSITY = 0.5  # KeyBERT's default for MMR


def select(candidates: Array, document: Array, count: int, selection: Selection) -> list[int]:
    """The chosen rows of `candidates`, most relevant first. Ties go to the more relevant."""
    candidates = unit(candidates)
    relevance = candidates @ unit(document)
    ranking = np.argsort(-relevance.round(6), kind="stable")
    if selection == "maxsum":
        chosen = _max_sum(candidates[ranking[: max(POOL, count)]], count)
    else:
        chosen = _mmr(candidates[ranking], relevance[ranking], count)
    return [int(ranking[place]) for place in sorted(chosen)]


def unit(vectors: Array) -> Array:
    """Each row scaled to length 1; a row of zeros stays so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def _max_sum(pool: Array, count: int) -> list[int]:
    subsets = _subsets(len(pool), min(count, len(pool)))
    similarity = pool @ pool.T
    np.fill_diagonal(similarity, 0)
    totals = np.einsum("ij,ij->i", subsets @ similarity, subsets)
    return np.flatnonzero(subsets[totals.round(5).argmin()]).tolist()


@lru_cache(maxsize=POOL)
def _subsets(size: int, count: int) -> Array:
    """One row of 0s and 1s for each way to choose `count` of `size`."""
    members = np.array(list(combinations(range(size), count)))
    rows = np.zeros((len(members), size), np.float32)
    np.put_along_axis(rows, members, 1, axis=1)
    return rows


def _mmr(candidates: Array, relevance: Array, count: int) -> list[int]:
    chosen = [0]
    redundancy = np.full(len(candidates), -np.inf)
    while len(chosen) < min(count, len(candidates)):
        redundancy = np.maximum(redundancy, candidates @ candidates[chosen[-1]])
        gain = (1 - DIVERSITY) * relevance - DIVERSITY * redundancy
        gain[chosen] = -np.inf
        chosen.append(int(gain.round(6).argmax()))
    return chosen
