"""Which device a process uses. Imports no TensorFlow, because CUDA reads its environment only once."""

import functools
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tf1_graph.errors import InputError
from tf1_graph.notes import note

VISIBLE = "CUDA_VISIBLE_DEVICES"
_NO_GPU = "-1"
_MISSING = "missing GPU"

_pinned: str | None = None


class Gpu(NamedTuple):
    number: int
    name: str


@functools.cache
def installed_gpus() -> list[Gpu]:
    """The machine's NVIDIA cards, as nvidia-smi numbers them, whatever the environment hides."""
    query = ["nvidia-smi", "--query-gpu=index,name", "--format=csv,noheader"]
    try:
        listing = subprocess.run(query, capture_output=True, text=True, timeout=60, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return []
    rows = re.findall(r"(?m)^(\d+), *(.+)", listing)
    return [Gpu(int(number), name.strip()) for number, name in rows]


def pin(gpu: int | str) -> None:
    """Confine this process to one GPU, by its number in nvidia-smi, or to "cpu"."""
    global _pinned
    choice = str(gpu).strip().lower()
    if choice == "cpu":
        _pinned = _NO_GPU
    elif not choice.isdecimal():
        raise InputError(f"the GPU must be a number or 'cpu', not {gpu!r}")
    elif int(choice) in [card.number for card in installed_gpus()]:
        _pinned = str(int(choice))
    else:
        cards = ", ".join(f"{card.number} ({card.name})" for card in installed_gpus())
        have = f"this machine has GPU {cards}" if cards else "this machine has no GPU, so only 'cpu' is valid"
        raise InputError(f"there is no GPU {choice}: {have}")
    settle_environment()


def is_pinned() -> bool:
    return _pinned is not None


def may_use_gpu() -> bool:
    """Answered without starting CUDA."""
    return _pinned != _NO_GPU and shutil.which("nvidia-smi") is not None


def settle_environment() -> None:
    """Set what CUDA is about to read, undoing whatever the program changed against a pin."""
    os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")  # for memory taken outside a Session
    if _pinned is not None:
        os.environ[VISIBLE] = _pinned
        os.environ["CUDA_DEVICE_ORDER"] = "PCI_BUS_ID"  # nvidia-smi's order


def configure(config: Any) -> None:
    """Make a Session's ConfigProto share its card, and survive a request for a missing one."""
    settle_environment()
    config.allow_soft_placement = True
    config.gpu_options.allow_growth = True
    if is_pinned():
        config.gpu_options.visible_device_list = ""


def note_missing_gpu(requests: Iterable[str], available: Sequence[str]) -> None:
    """Say so if the environment, or an op's device in `requests`, names a GPU that a Session lacks."""
    usable = [match[1] for name in available if (match := re.search(r"GPU:(\d+)", name))]
    first_visible = os.environ.get(VISIBLE, "").split(",")[0].strip()
    if _pinned == _NO_GPU:
        return
    if not usable and first_visible not in ("", _NO_GPU):
        if is_pinned() or first_visible in [str(card.number) for card in installed_gpus()]:
            cause = f"TensorFlow cannot use GPU {first_visible} (is the [gpu] extra installed?)"
        else:
            cause = f"{VISIBLE}={os.environ[VISIBLE]} names a GPU that is not here"
        note(f"{cause}; running on the CPU", _MISSING)
    for request in requests:
        wanted = re.search(r"(?i)\bgpu\b(?::(\d+))?", request)
        if wanted and (wanted[1] or "0") not in usable:
            instead = "the first visible GPU" if usable else "the CPU"
            note(f"the program asks for {request}, a GPU that is not here; running on {instead}", _MISSING)
