"""An unfinished run's weights and optimizer state, as one file of plain arrays."""

from pathlib import Path
from typing import Any

from forst.errors import ForstError, import_extra
from forst.kads.hub import loading

PROGRESS = "progress.safetensors"


def save_progress(path: Path, run: str, step: int, optimizer: Any) -> None:
    tensors = {}
    for number, weight in enumerate(_weights(optimizer)):
        for name, tensor in {"weight": weight, **optimizer.state[weight]}.items():
            tensors[f"{number}.{name}"] = tensor.detach().contiguous()
    draft = path.with_suffix(".part")  # several gigabytes, so written straight to the disk
    import_extra("safetensors.torch", "kads").save_file(tensors, draft, {"run": run, "step": str(step)})
    draft.replace(path)


def saved_run(path: Path) -> str:
    with loading(path), import_extra("safetensors", "kads").safe_open(path, "pt") as file:
        return file.metadata()["run"]


def load_progress(path: Path, optimizer: Any) -> int:
    """Restore the weights and the optimizer, and return the number of steps done."""
    weights = _weights(optimizer)
    states: dict[int, dict[str, Any]] = {}
    with loading(path), import_extra("safetensors", "kads").safe_open(path, "pt") as file:
        for key in file.offset_keys():
            number, _, name = key.partition(".")
            states.setdefault(int(number), {})[name] = file.get_tensor(key).clone()
        if len(states) != len(weights):
            raise ForstError(f"{path}: was saved from another checkpoint")
        for place, weight in enumerate(weights):
            weight.data.copy_(states[place].pop("weight"))
        optimizer.load_state_dict(optimizer.state_dict() | {"state": {n: s for n, s in states.items() if s}})
        return int(file.metadata()["step"])


def _weights(optimizer: Any) -> list[Any]:
    return optimizer.param_groups[0]["params"]
