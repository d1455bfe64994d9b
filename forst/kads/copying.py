"""BART with a copy head: each token is either drawn from the vocabulary or pointed at in the input.

Importing this module needs PyTorch, and lets transformers' Auto classes open such a checkpoint.
"""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModelForSeq2SeqLM, BartConfig, BartForConditionalGeneration

from forst.kads.batches import NO_LABEL

# How far an input token lies from the one that was copied last: each span has a learned weight.
_STEPS = (-32, -8, -2, -1, 0, 1, 2, 3, 5, 8, 16, 32, 64)
_LONGEST_MATCH = 4  # tokens; a longer run says no more about where the decoder is
_ROOM_SCALES = (2, 4, 8, 16, 32, 64, 128)  # characters


class CopyingConfig(BartConfig):
    model_type = "forst-copying"


class CopyingNetwork(BartForConditionalGeneration):
    config_class = CopyingConfig
    accepts_loss_kwargs = False

    def __init__(self, config: CopyingConfig) -> None:
        super().__init__(config)
        size = self.lm_head.in_features
        self.reads = nn.Linear(2 * size, size)  # the token just copied, and the one after it
        self.points = nn.Linear(size, size)
        self.steps = nn.Linear(size, len(_STEPS) + 1)
        self.matches = nn.Linear(size, _LONGEST_MATCH + 1)
        self.gate = nn.Linear(size, 1)
        self.feels = nn.Linear(len(_ROOM_SCALES), size)
        # For each token, its length in characters, and the limit that it stands for, if any.
        self.lengths = nn.Buffer(torch.zeros(self.lm_head.out_features))
        self.limits = nn.Buffer(torch.zeros(self.lm_head.out_features))
        self.post_init()

    def resize_token_embeddings(self, *arguments: Any, **settings: Any) -> nn.Embedding:
        embeddings = super().resize_token_embeddings(*arguments, **settings)
        for name, buffer in (("lengths", self.lengths), ("limits", self.limits)):
            self.register_buffer(
                name, nn.functional.pad(buffer, (0, embeddings.num_embeddings - len(buffer)))
            )
        return embeddings

    def generate(self, input_ids: Tensor, **settings: Any) -> Any:  # type: ignore[override]
        return super().generate(input_ids, source=input_ids, **settings)

    def prepare_inputs_for_generation(self, input_ids: Tensor, source: Any = None, **given: Any) -> Any:  # type: ignore[override]
        """With a cache the decoder is given its last token only, and the pointer needs them all."""
        return super().prepare_inputs_for_generation(input_ids, **given) | {
            "source": source,
            "written": input_ids,
        }

    def forward(  # type: ignore[override]
        self,
        input_ids: Tensor | None = None,
        attention_mask: Any = None,
        decoder_input_ids: Any = None,
        encoder_outputs: Any = None,
        labels: Tensor | None = None,
        source: Any = None,
        written: Any = None,
        **settings: Any,
    ) -> Any:
        if labels is not None:
            source = input_ids
            written = decoder_input_ids = self.prepare_decoder_input_ids_from_labels(labels)
        if encoder_outputs is None:
            encoder_outputs = self.model.encoder(input_ids, attention_mask)
        read = encoder_outputs[0]
        places, runs = (each[:, -decoder_input_ids.shape[1] :] for each in _followed(source, written))
        around = [(places + step).clamp(max=source.shape[1] - 1) for step in (0, 1)]
        rows = torch.arange(len(read), device=read.device)[:, None]
        context = self.reads(torch.cat([read[rows, each] for each in around], dim=-1))
        context = context + self.feels(self._room(source, written)[:, -decoder_input_ids.shape[1] :])
        output = super().forward(
            attention_mask=attention_mask,
            encoder_outputs=encoder_outputs,
            decoder_inputs_embeds=self.model.decoder.embed_tokens(decoder_input_ids) + context,
            **settings | {"output_hidden_states": True},
        )
        state = output.decoder_hidden_states[-1]
        pointed = self._pointed(state, read, places, runs).masked_fill(attention_mask[:, None] == 0, -1e9)
        gate = self.gate(state).float().sigmoid()
        chances = (gate * output.logits.float().softmax(-1)).scatter_add(
            -1, source[:, None].expand_as(pointed), (1 - gate) * pointed.softmax(-1)
        )
        if labels is None:
            output.logits = (chances + 1e-12).log()
            return output
        own = chances.gather(-1, labels.clamp(min=0)[..., None])[..., 0]
        return {"loss": -(own[labels != NO_LABEL] + 1e-12).log().mean()}

    def _room(self, source: Tensor, written: Tensor) -> Tensor:
        """How near each written token brings the summary to the limit, which is the input's second token."""
        limit = self.limits[source[:, 1:2]]
        left = (limit - self.lengths[written].cumsum(dim=1)).clamp(min=0)
        return 8 * (limit > 0)[..., None] * (-left[..., None] / left.new_tensor(_ROOM_SCALES)).exp()

    def _pointed(self, state: Tensor, read: Tensor, places: Tensor, runs: Tensor) -> Tensor:
        """A score for copying each input token next."""
        offsets = torch.arange(read.shape[1], device=read.device) - places[..., None]
        spans = torch.bucketize(offsets, offsets.new_tensor(_STEPS))
        return (
            (self.points(state) @ read.mT).float() / state.shape[-1] ** 0.5
            + self.steps(state).float().gather(-1, spans)
            + self.matches(state).float().gather(-1, runs)
        )


def _followed(source: Tensor, written: Tensor) -> tuple[Tensor, Tensor]:
    """After each written token: the place in the input where it was most likely copied from,
    and for each input token how many tokens before it match those just written."""
    columns = torch.arange(source.shape[1], device=source.device)
    place, run = torch.zeros_like(source[:, 0]), torch.zeros_like(source)
    places, runs = [], []
    for token in written.T:
        ending = (source == token[:, None]) * (run + 1)
        # The longest match, and of those the first after the last place.
        best = (ending * len(columns) - (columns - place[:, None] - 1) % len(columns)).argmax(dim=1)
        place = torch.where(ending.any(dim=1), best, place)
        run = nn.functional.pad(ending[:, :-1], (1, 0))
        places.append(place)
        runs.append(run.clamp(max=_LONGEST_MATCH))
    return torch.stack(places, dim=1), torch.stack(runs, dim=1)


AutoConfig.register(CopyingConfig.model_type, CopyingConfig)
AutoModelForSeq2SeqLM.register(CopyingConfig, CopyingNetwork)
