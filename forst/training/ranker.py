"""Fitting the learned method's two networks to reference summaries."""

import warnings
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from forst.errors import ForstError, import_extra
from forst.scoring.words import content_words
from forst.summary.assembly import Candidate
from forst.summary.features import PassageFeatures
from forst.summary.ranker import Network, Ranker
from forst.training.examples import Example
from forst.training.word_counts import WordCounts
from forst.weights import Array

_FEWEST_EXAMPLES = 10
_FEWEST_DAYS = 3
_MEMBERS = 8  # networks that are fitted apart and then averaged
_WIDTH = 6
_WEIGHT_DECAY = 1.2  # a few hundred passages bear nothing weaker


def train_ranker(examples: Sequence[Example], counts: WordCounts, seed: int = 0) -> Ranker:
    """Fit a model to the examples, adding their words to `counts`."""
    if len(examples) < _FEWEST_EXAMPLES:
        raise ForstError(
            f"training needs {_FEWEST_EXAMPLES} passages with summaries or more, not {len(examples)}"
        )
    if len({example.day for example in examples}) < _FEWEST_DAYS:
        examples = [replace(example, day=f"part {index % 5}") for index, example in enumerate(examples)]
    counts.add_examples(examples)
    return fit(examples, counts, seed)


def fit(
    examples: Sequence[Example], counts: WordCounts, seed: int, unseen_days: Collection[str] = ()
) -> Ranker:
    """Each example's features come from a lexicon that lacks its own day, as a new passage's will."""
    lexicons = {day: counts.lexicon({day, *unseen_days}) for day in {example.day for example in examples}}
    # Every other example goes without its topic, so that the model does not lean on one.
    features = [
        PassageFeatures(example.candidates, example.limit, example.topic * (index % 2), lexicons[example.day])
        for index, example in enumerate(examples)
    ]
    rows = [each.of_segments() for each in features]
    shares = np.concatenate([_segment_shares(each) for each in examples])
    score_segments = _fit_network(np.vstack(rows), shares, seed, epochs=30)
    for example, segments in zip(examples, rows, strict=True):
        for candidate, score in zip(example.candidates, score_segments(segments), strict=True):
            candidate.score = score
    rows, targets = [], []
    for example, each in zip(examples, features, strict=True):
        # The phrase network is only ever asked about the better segments.
        bar = min(0.25, max(candidate.score for candidate in example.candidates))
        shortlist = [
            candidate
            for candidate in example.candidates
            if candidate.score >= bar or candidate.segment.role in ("topic", "question")
        ]
        has_words = [bool(phrase.stem.words) for candidate in shortlist for phrase in candidate.phrases]
        rows.append(each.of_phrases(shortlist)[has_words])
        targets.append(_phrase_matches(example, shortlist)[has_words])
    score_phrases = _fit_network(np.vstack(rows), np.concatenate(targets), seed, epochs=20)
    return Ranker(counts.lexicon(unseen_days), score_segments, score_phrases)


def _segment_shares(example: Example) -> Array:
    """Each segment's ROUGE-1 F against that of the best in its point, cubed so that a miss counts little."""
    reference = Counter(content_words(example.reference))
    texts = ["".join(phrase.text for phrase in each.phrases) for each in example.candidates]
    words = [Counter(content_words(text)) for text in texts]
    scores = np.array(
        [2 * (each & reference).total() / (each.total() + reference.total() or 1) for each in words]
    )
    points = np.array([each.point for each in example.candidates])
    best = np.array([scores[points == point].max() for point in points])
    return (scores / np.maximum(best, 0.1)) ** 3


def _phrase_matches(example: Example, shortlist: Sequence[Candidate]) -> Array:
    """The share of each phrase's content words that the reference has."""
    reference = set(content_words(example.reference))
    shares = []
    for candidate in shortlist:
        for phrase in candidate.phrases:
            words = content_words(phrase.text)[: len(phrase.stem.words) or 1]
            shares.append(sum(word in reference for word in words) / (len(words) or 1))
    return np.array(shares)


def _fit_network(rows: Array, targets: Array, seed: int, *, epochs: int) -> Network:
    """Several small networks side by side in one, with the scaling of its inputs folded in."""
    networks = import_extra("sklearn.neural_network", "train")
    mean = rows.mean(axis=0)
    # A feature that never varied in training gets no weight; yes-or-no features are left unscaled.
    spread = rows.std(axis=0)
    scale = np.where(
        spread < 1e-6, 0, np.where(np.isin(rows, (0, 1)).all(axis=0), 1, 0.5 / np.maximum(spread, 0.2))
    )
    # A target between 0 and 1 is a yes and a no, each with its share of the weight.
    weights = np.concatenate([targets, 1 - targets])
    used = weights > 0
    inputs = np.vstack([(rows - mean) * scale] * 2).astype(np.float32)[used]
    labels = np.repeat([1, 0], len(rows))[used]
    if labels.all() or not labels.any():
        raise ForstError(
            "there is nothing to learn: the summaries keep none of their passages' words, or all"
        )
    members = []
    for member in range(_MEMBERS):
        model = networks.MLPClassifier(
            (_WIDTH,),
            alpha=_WEIGHT_DECAY,
            max_iter=epochs,
            learning_rate_init=0.005,
            batch_size=min(512, len(labels) // 16 + 1),
            random_state=seed + member,
        )
        with warnings.catch_warnings(action="ignore"):  # stopping before convergence is meant
            members.append(model.fit(inputs, labels, sample_weight=weights[used]))
    hidden = np.hstack([each.coefs_[0] for each in members]) * scale[:, None]
    arrays = (
        hidden,
        np.concatenate([each.intercepts_[0] for each in members]) - mean @ hidden,
        np.concatenate([each.coefs_[1][:, 0] for each in members]) / _MEMBERS,
        np.mean([each.intercepts_[1] for each in members]),
    )
    return Network(*(np.asarray(array, np.float32) for array in arrays))
