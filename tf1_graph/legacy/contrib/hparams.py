"""tf.contrib.training.HParams: named settings, each of a fixed type."""

import json
import re
from collections.abc import Mapping
from typing import Any

_ASSIGNMENT = re.compile(r"\s*(\w+)\s*=\s*(\[[^\]]*\]|[^,\[]*)\s*(?:,|$)")
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


class HParams:
    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    def __contains__(self, name: str) -> bool:
        return name in vars(self)

    def __repr__(self) -> str:
        return f"HParams({sorted(vars(self).items())})"

    def __str__(self) -> str:
        return str(sorted(vars(self).items()))

    def values(self) -> dict[str, Any]:
        return dict(vars(self))

    def get(self, key: str, default: Any = None) -> Any:
        return vars(self).get(key, default)

    def add_hparam(self, name: str, value: Any) -> None:
        if getattr(self, name, None) is not None:
            raise ValueError(f"the name {name} is taken")
        setattr(self, name, value)

    def del_hparam(self, name: str) -> None:
        vars(self).pop(name, None)

    def set_hparam(self, name: str, value: Any) -> None:
        old = vars(self)[name]
        if type(old) is float and type(value) is int:
            value = float(value)
        if (
            old is not None
            and isinstance(old, bool | int | float | str | list)
            and not isinstance(value, type(old))
        ):
            raise ValueError(f"{name} must be of the type {type(old).__name__}, not {value!r}")
        setattr(self, name, value)

    def override_from_dict(self, values_dict: Mapping[str, Any]) -> "HParams":
        for name, value in values_dict.items():
            self.set_hparam(name, value)
        return self

    def parse(self, values: str) -> "HParams":
        """From "rate=0.1,sizes=[64,32]"."""
        if _ASSIGNMENT.sub("", values):
            raise ValueError(f"cannot read the settings {values!r}")
        for name, text in _ASSIGNMENT.findall(values):
            if name not in self:
                raise ValueError(f"there is no setting {name}")
            old = vars(self)[name]
            if isinstance(old, list | tuple):
                setattr(self, name, [_like(old[0], item) for item in re.findall(r"[^\s,\[\]]+", text)])
            else:
                setattr(self, name, _like(old, text.strip()))
        return self

    def to_json(self, **options: Any) -> str:
        return json.dumps(vars(self), **options)

    def parse_json(self, values_json: str) -> "HParams":
        return self.override_from_dict(json.loads(values_json))


def _like(old: Any, text: str) -> Any:
    if not isinstance(old, bool):
        return type(old)(text)
    if text.lower() not in _TRUTH:
        raise ValueError(f"{text!r} is neither true nor false")
    return _TRUTH[text.lower()]
