"""A KADS model's folder: a Hugging Face checkpoint, and a card that says how its input is built."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from forst.errors import ForstError, import_extra
from forst.files import write_bytes
from forst.kads.hub import loading
from forst.kads.options import TrainingOptions

CARD = "kads.json"
_FORMAT = 2  # format 1 lacks `longest_limit`


@dataclass(frozen=True)
class Card:
    options: TrainingOptions
    run: str  # a digest of the options and the data, by which a repeated command is known
    longest_limit: int = 0  # that the model was told in training
    format: int = _FORMAT


class _Versioned(msgspec.Struct):
    format: int


def read_card(folder: Path) -> Card:
    path = folder / CARD
    try:
        content = path.read_bytes()
        if (found := msgspec.json.decode(content, type=_Versioned).format) not in (1, _FORMAT):
            raise ForstError(f"it has format {found}, and this version of forst reads up to {_FORMAT}")
        return msgspec.json.decode(content, type=Card)
    except (FileNotFoundError, NotADirectoryError):
        raise ForstError(f"{folder}: no finished KADS model is there; `forst kads train` makes one") from None
    except (OSError, ValueError, msgspec.DecodeError, ForstError) as error:
        raise ForstError(f"{path}: cannot be read: {error}") from error


def write_card(folder: Path, card: Card) -> None:
    write_bytes(folder / CARD, msgspec.json.format(msgspec.json.encode(card)) + b"\n")


def load_checkpoint(name: str | Path) -> tuple[Any, Any]:
    """A seq2seq network, on the GPU if there is one, and its tokenizer. No code in the checkpoint is run."""
    if (Path(name).is_absolute() or str(name).startswith(".")) and not Path(name).is_dir():
        raise ForstError(f"{name}: no such folder")
    torch, transformers = import_extra("torch", "kads"), import_extra("transformers", "kads")
    import_module("forst.kads.copying")
    with loading(name):
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        if not config.is_encoder_decoder:
            raise ForstError(
                f"{name}: KADS needs a seq2seq model such as T5 or BART, not {config.model_type}"
            )
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        network = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            name, dtype=torch.float32, trust_remote_code=False
        )
        # Where its files are missing, transformers makes up a tokenizer of a few special tokens.
        if len(tokenizer) < network.get_input_embeddings().num_embeddings / 2:
            raise ForstError(f"{name}: its tokenizer is missing, or belongs to another model")
        # transformers calls every T5 tied, and resizing would then overwrite an untied output layer.
        if (
            network.get_output_embeddings().weight is not network.get_input_embeddings().weight
            and "t5" in config.model_type
        ):
            network.config.tie_word_embeddings = False
        return on_best_device(network), tokenizer


def on_best_device(network: Any) -> Any:
    return network.to(
        import_extra("torch", "kads").accelerator.current_accelerator(check_available=True) or "cpu"
    )
