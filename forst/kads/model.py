"""Summarizing with a trained KADS model."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from forst.errors import caution
from forst.kads.batches import network_inputs
from forst.kads.encoding import Encoder
from forst.kads.fitting import close, fit
from forst.kads.folder import load_checkpoint, read_card
from forst.kads.keywords import extract
from forst.kads.limits import told
from forst.kads.options import check_number, check_text
from forst.text.sentences import split_sentences

_BATCH_SIZE = 16
_UNKNOWN = "〓"
_LONGEST_REPEAT = 5  # tokens; long enough for a name or a compound noun to come twice


class KadsModel:
    """A folder that `forst kads train` wrote. Its input is built as it was in training."""

    def __init__(self, folder: str | Path, beams: int = 4) -> None:
        check_number("beams", beams, least=1)
        card = read_card(Path(folder))
        self.options, self._longest_limit = card.options, card.longest_limit
        self._beams = beams
        self._network, self._tokenizer = load_checkpoint(Path(folder))
        self._encoder = Encoder(self._tokenizer)

    def summarize(self, passage: str, limit: int = 50, **hints: object) -> str:
        """At most `limit` characters. Being generated, it may say what the passage does not.

        `hints` are a Summarizer's, such as `topic`, which a KADS model is not told.
        """
        return self.summarize_many([passage], [limit])[0]

    def summarize_points(self, points: Sequence[str], limit: int, **hints: object) -> str:
        return self.summarize("\n".join(points), limit)

    def summarize_many(self, passages: Sequence[str], limits: Sequence[int]) -> list[str]:
        """Faster than one call for each, as passages of like length go through the network together."""
        for passage, limit in zip(passages, limits, strict=True):
            check_text(passage)
            check_number("limit", limit, least=1)
        inputs = {
            place: self._encode(text, limits[place])
            for place, text in enumerate(passages)
            if split_sentences(text)
        }
        order = sorted(inputs, key=lambda place: len(inputs[place]))
        summaries = [""] * len(passages)
        for start in range(0, len(order), _BATCH_SIZE):
            batch = order[start : start + _BATCH_SIZE]
            for place, drafts in zip(batch, self._generate([inputs[place] for place in batch]), strict=True):
                summaries[place] = fit(drafts, limits[place])
        return summaries

    def _encode(self, passage: str, limit: int) -> list[int]:
        if lacking := self._encoder.lacking(passage):
            caution(f"the model has no token for {' '.join(lacking[:20])}, and writes {_UNKNOWN} for each")
        keywords = extract(passage, self.options.keywords) if self.options.keywords else None
        return self._encoder.passage(
            passage, keywords, self.options.input_tokens, told(limit, self._longest_limit)
        )

    def _generate(self, rows: Sequence[list[int]]) -> list[list[str]]:
        """Each row's drafts, likeliest first."""
        # A checkpoint brings the lengths and sampling of its own task, so each is set here.
        ids = self._network.generate(
            **network_inputs(rows, self._tokenizer, self._network.device),
            do_sample=False,
            num_beams=self._beams,
            num_return_sequences=self._beams,
            min_length=0,
            max_length=self.options.summary_tokens,
            no_repeat_ngram_size=_LONGEST_REPEAT + 1,
            use_cache=True,
        )
        # A finished row ends in the end token or in padding.
        special = set(self._tokenizer.all_special_ids) - {self._tokenizer.unk_token_id}
        texts = [self._decode([each for each in row if each not in special]) for row in ids.tolist()]
        lasts = ids[:, -1].tolist()
        drafts = [text if last in special else close(text) for text, last in zip(texts, lasts, strict=True)]
        return [drafts[start : start + self._beams] for start in range(0, len(drafts), self._beams)]

    def _decode(self, ids: list[int]) -> str:
        unknown = self._tokenizer.unk_token_id
        runs = groupby(ids, lambda number: number == unknown)
        return "".join(
            _UNKNOWN if is_unknown else self._tokenizer.decode(list(run), skip_special_tokens=True)
            for is_unknown, run in runs
        )
