"""English summaries against DialogSum's references, by the KADS paper's measures."""

from collections.abc import Sequence
from statistics import fmean

from forst.errors import ForstError, import_extra
from forst.kads.hub import loading
from forst.kads.pairs import Pair

_ROUGE = {"ROUGE-1": "rouge1", "ROUGE-2": "rouge2", "ROUGE-L": "rougeL"}


def score_dialogues(
    summaries: Sequence[str], gold: Sequence[Pair], bertscore_model: str | None = None
) -> dict[str, list[float]]:
    """For each measure, each item's F as the mean over its references. ROUGE is stemmed."""
    from rouge_score.rouge_scorer import RougeScorer

    if len(summaries) != len(gold):
        raise ForstError(f"there are {len(summaries):,} summaries for {len(gold):,} dialogues")
    pairs = [(ours, theirs) for ours, item in zip(summaries, gold, strict=True) for theirs in item.summaries]
    scorer = RougeScorer(list(_ROUGE.values()), use_stemmer=True)
    found = [scorer.score(theirs, ours) for ours, theirs in pairs]
    by_pair = {name: [each[key].fmeasure for each in found] for name, key in _ROUGE.items()}
    if bertscore_model:
        by_pair["BERTScore"] = _bertscores(pairs, bertscore_model)
    return {name: _by_item(scores, gold) for name, scores in by_pair.items()}


def _bertscores(pairs: Sequence[tuple[str, str]], model: str) -> list[float]:
    """With no weighting and no rescaling, which is the range of the paper's figures."""
    bert_score = import_extra("bert_score", "kads")
    written = [pair for pair in pairs if pair[0].strip()]
    if model not in bert_score.utils.model2layers:
        raise ForstError(
            f"{model}: bert-score has no tuned layer for this model; roberta-large is one that it has"
        )
    with loading(model):
        scorer = bert_score.BERTScorer(model_type=model)
        found = iter(scorer.score(*map(list, zip(*written, strict=True)))[2].tolist() if written else ())
    return [next(found) if ours.strip() else 0.0 for ours, _ in pairs]


def _by_item(scores: Sequence[float], gold: Sequence[Pair]) -> list[float]:
    rest = iter(scores)
    return [fmean(next(rest) for _ in item.summaries) for item in gold]
