"""TopicRank (Bougouin, Boudin and Daille 2013), for the paper's PKE row. pke's makers publish no package."""

import numpy as np

from forst.errors import import_extra
from forst.kads.document import Document
from forst.weights import Array

_TOPIC_DISTANCE = 0.74  # phrases that share over a quarter of their words are one topic
_DAMPING = 0.85
_NEIGHBOURS = 200  # phrases further apart add next to nothing to an edge, and would make the time quadratic


def by_topicrank(document: Document, count: int) -> list[str]:
    """The first phrase of each of the most central topics."""
    phrases = document.phrases
    distinct = list(dict.fromkeys(phrase.parts for phrase in phrases))
    topic_of = dict(zip(distinct, _cluster(distinct), strict=True))
    topics = [topic_of[phrase.parts] for phrase in phrases]
    closeness = _closeness(np.array(topics), np.array([phrase.position for phrase in phrases]))
    rank = _pagerank(closeness)
    first: dict[int, str] = {}
    for topic, phrase in zip(topics, phrases, strict=True):
        first.setdefault(topic, phrase.text)
    return [first[topic] for topic in sorted(first, key=lambda topic: -rank[topic])[:count]]


def _cluster(phrases: list[tuple[str, ...]]) -> list[int]:
    if len(phrases) == 1:
        return [0]
    hierarchy = import_extra("scipy.cluster.hierarchy", "keywords")
    binarizer = import_extra("sklearn.preprocessing", "keywords").MultiLabelBinarizer(sparse_output=True)
    words = binarizer.fit_transform(phrases)
    shared = (words @ words.T).toarray()
    sizes = shared.diagonal()
    jaccard = 1 - shared / (sizes[:, None] + sizes - shared)
    tree = hierarchy.linkage(jaccard[np.triu_indices(len(phrases), 1)], "average")
    return (hierarchy.fcluster(tree, _TOPIC_DISTANCE, "distance") - 1).tolist()


def _closeness(topics: Array, positions: Array) -> Array:
    """For each two topics, the sum of 1 / distance over their occurrences."""
    weights = np.zeros((topics.max() + 1,) * 2)
    for gap in range(1, min(_NEIGHBOURS, len(topics))):
        np.add.at(weights, (topics[:-gap], topics[gap:]), 1 / (positions[gap:] - positions[:-gap]))
    np.fill_diagonal(weights, 0)
    return weights + weights.T


def _pagerank(weights: Array) -> Array:
    """Solved directly: the graph is complete, and a graph library would spend seconds on its edges."""
    walk = weights / np.maximum(weights.sum(axis=0), 1e-12)
    return np.linalg.solve(np.eye(len(walk)) - _DAMPING * walk, np.ones(len(walk))).round(9)
