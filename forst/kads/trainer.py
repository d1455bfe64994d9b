"""transformers' Trainer, set up to save by the clock, to report, and to keep the best checkpoint."""

import math
import random
import time
from collections.abc import Callable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import torch
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from forst.errors import ForstError
from forst.kads.batches import Example, shuffled_batches, training_batch
from forst.kads.options import TrainingOptions

_WARM_UP_SHARE = 0.04  # the paper's 200 steps of 5,000
_VALIDATE_EVERY = 0.1  # of the steps


class _Watch(TrainerCallback):
    def __init__(self, report: Callable[[str, int, int, float], None], save_every: float) -> None:
        self._report, self._save_every, self._saved_at = report, save_every, time.monotonic()
        self._loss = math.nan

    def on_step_begin(self, args: Any, state: Any, control: Any, **rest: Any) -> None:
        """So that dropout does not depend on where a run was resumed."""
        torch.manual_seed(random.Random(f"{args.seed} {state.global_step}").getrandbits(32))

    def on_step_end(self, args: Any, state: Any, control: Any, **rest: Any) -> None:
        is_last = state.global_step == state.max_steps
        control.should_evaluate |= is_last and args.load_best_model_at_end
        control.should_save |= (
            control.should_evaluate or time.monotonic() - self._saved_at >= self._save_every
        )

    def on_save(self, args: Any, state: Any, control: Any, **rest: Any) -> None:
        self._saved_at = time.monotonic()
        self._tell(state)

    def on_log(self, args: Any, state: Any, control: Any, **rest: Any) -> None:
        logs = rest["logs"]
        if "eval_loss" in logs:
            self._report("Validation", state.global_step, state.max_steps, logs["eval_loss"])
        elif "loss" in logs:
            self._loss = logs["loss"]
            if not math.isfinite(self._loss):
                raise ForstError(
                    f"the loss is {self._loss} at step {state.global_step}: lower the learning rate"
                )
            if not control.should_save:  # a step that is saved is reported once it is safe
                self._tell(state)

    def _tell(self, state: Any) -> None:
        self._report("Training", state.global_step, state.max_steps, self._loss)


def fit_network(
    network: Any,
    tokenizer: Any,
    examples: Sequence[Example],
    validation: Sequence[Example],
    options: TrainingOptions,
    saves: Path,
    report: Callable[[str, int, int, float], None],
    save_every: float,
) -> None:
    """Goes on from the last save in `saves`. With `validation`, ends at the weights that did best on it."""
    # The batches are planned here: the trainer's own grouping by length comes out otherwise on resuming.
    chance = random.Random(options.seed)
    epochs = (shuffled_batches(examples, options.batch_size, chance) for _ in range(options.epochs))
    plan = list(islice(chain.from_iterable(epochs), options.steps))
    steps = len(plan)
    interval = math.ceil(steps * _VALIDATE_EVERY) if validation else steps
    is_cpu = network.device.type == "cpu"
    in_bfloat16 = is_cpu and _has_fast_bfloat16()
    if in_bfloat16:
        network.set_attn_implementation("eager")  # the fused kernel is slower there
    arguments = TrainingArguments(
        str(saves),
        max_steps=steps,
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        learning_rate=options.learning_rate,
        warmup_steps=_WARM_UP_SHARE,
        weight_decay=0.01,
        train_sampling_strategy="sequential",
        remove_unused_columns=False,
        use_cpu=is_cpu,
        bf16=in_bfloat16,
        seed=options.seed,
        eval_strategy="steps" if validation else "no",
        eval_steps=interval,
        save_steps=interval,
        save_total_limit=1,
        load_best_model_at_end=bool(validation),
        prediction_loss_only=True,
        logging_steps=1,
        logging_nan_inf_filter=False,
        log_level="error",
        disable_tqdm=True,
        dataloader_pin_memory=False,
        report_to="none",
    )
    trainer = Trainer(
        network,
        arguments,
        lambda batches: training_batch(batches[0], tokenizer),
        plan,
        shuffled_batches(validation, options.batch_size, chance) or None,
        callbacks=[_Watch(report, save_every)],
    )
    trainer.remove_callback(PrinterCallback)
    # The state is written last, so a save that was cut off has none.
    whole = [path.parent for path in saves.glob("checkpoint-*/trainer_state.json")]
    last = max(whole, key=lambda path: int(path.name.partition("-")[2]), default=None)
    trainer.train(resume_from_checkpoint=str(last) if last else None)


def _has_fast_bfloat16() -> bool:
    """Where the processor has it, a matrix product takes a quarter of the time."""
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
