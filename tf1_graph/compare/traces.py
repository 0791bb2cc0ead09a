"""Reads a trace, a call at a time. It needs no TensorFlow."""

import base64
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tf1_graph.compare.recorder import FORMAT, VERSION
from tf1_graph.errors import InputError

MAX_LINE_BYTES = 512 * 2**20
MAX_START_BYTES = 256 * 2**20  # as base64, that still fits a line
KILLED = "it was killed, or is still running"
_parse = json.JSONDecoder().raw_decode
_MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, OverflowError, RecursionError)


class Value(NamedTuple):
    shape: tuple[int, ...]
    numbers: list[float]
    form: str = "whole"  # or "sums", or "digest"


@dataclass(eq=False)
class Variable:
    number: int
    name: str
    label: str | None  # what the program's source calls it
    shape: tuple[int, ...]
    dtype: str
    trainable: bool
    is_random: bool

    def __str__(self) -> str:
        return _titled(self.name, self.label)


class Fetch(NamedTuple):
    name: str
    label: str | None
    jumps: bool  # as an accuracy does, when one prediction tips over

    def __str__(self) -> str:
        return _titled(self.name, self.label)


class Site(NamedTuple):
    file: str
    line: int
    kind: str  # "init", "update" or "read"
    fetches: list[Fetch]
    feeds: list[str]
    random: str | None  # an op that draws random numbers
    kinks: bool  # whether it has ops like ReLU, which amplify rounding


class Call(NamedTuple):
    number: int
    site: Site
    feeds: list[int]
    values: list[Value]
    changes: dict[Variable, Value]


def _titled(name: str, label: str | None) -> str:
    return f"{label} ({name})" if label and label != name.partition(":")[0] else name


def is_program(path: Path) -> bool:
    return path.suffix.lower() in (".py", ".ipynb")


class Trace:
    """`calls()` goes on from where it last stopped. The other attributes fill up as it goes."""

    def __init__(self, path: Path, keep_starts: bool = False, squeeze: bool = False) -> None:
        """`squeeze` drops the variables' axes of length 1, for Keras keeps a scalar weight as a matrix."""
        self.path = path
        self.variables: dict[int, Variable] = {}
        self.last: dict[Variable, Value] = {}  # of large variables that changed after their last summary
        self.starts: dict[Variable, list[Any]] = {}
        self.failure: str | None = KILLED
        self.seconds = 0.0
        self.has_update_loop = False
        self._keep_starts, self._squeeze = keep_starts, squeeze
        self._sites: dict[int, Site] = {}
        self._lines = self._read_lines()
        self.count = 0  # of the calls read
        self._held: list[Call] | None = None
        self.facts = self._header()

    def hold(self) -> "Trace":
        """Read it all into memory, so that `calls()` can be gone through again and again."""
        self._held = [*self.calls()]
        return self

    def calls(self) -> Iterator[Call]:
        return self._read_calls() if self._held is None else iter(self._held)

    def _read_calls(self) -> Iterator[Call]:
        sites = self._sites
        for line in self._lines:
            try:
                if line.startswith(b"["):
                    site, feeds, values, changes = _parse(line.decode())[0]
                    if len(values) != len(sites[site].fetches) or len(feeds) != len(sites[site].feeds):
                        raise ValueError("the call does not fit its site")
                    self.count += 1
                    changed = self._changes(changes)
                    yield Call(self.count, sites[site], [*map(int, feeds)], [*map(_value, values)], changed)
                elif not line.startswith(b'"'):  # which is printed text
                    self._take(json.loads(line))
            except _MALFORMED:
                raise InputError(
                    f"{self.path} is damaged: what follows call {self.count} is no record of a trace"
                ) from None

    def read_through(self) -> "Trace":
        for _ in self.calls():
            pass
        return self

    def _read_lines(self) -> Iterator[bytes]:
        try:
            with io.BufferedReader(gzip.open(self.path)) as file:  # for its far quicker readline
                while line := file.readline(MAX_LINE_BYTES):
                    yield line
        except EOFError:
            raise InputError(f"{self.path} is truncated: it ends in the middle of a block") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            if not hasattr(self, "facts") and "Not a gzipped" in str(error):
                raise self._foreign() from None
            raise InputError(f"{self.path} is damaged: {error}") from None
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}") from None

    def _foreign(self) -> InputError:
        return InputError(f"{self.path} is not a trace from tf1 record, nor a .py or .ipynb program")

    def _header(self) -> dict[str, Any]:
        line = next(self._lines, b"")
        try:
            header = json.loads(line)
            if header["format"] != FORMAT:
                raise ValueError
            if header["version"] <= VERSION:
                arguments = [*map(str, header["arguments"])]
                return {**header, "seed": int(header["seed"]), "arguments": arguments}
        except _MALFORMED:
            raise self._foreign() from None
        raise InputError(
            f"{self.path} is a trace of version {header['version']}, newer than the {VERSION} that this"
            " tf1_graph reads; upgrade tf1_graph"
        )

    def _shape(self, sizes: Iterable[int]) -> tuple[int, ...]:
        return tuple(size for size in sizes if size != 1 or not self._squeeze)

    def _changes(self, record: dict[str, Any]) -> dict[Variable, Value]:
        changes = {self.variables[int(key)]: _value(raw) for key, raw in record.items()}
        if self._squeeze:
            return {one: value._replace(shape=self._shape(value.shape)) for one, value in changes.items()}
        return changes

    def _take(self, record: dict[str, Any]) -> None:
        if "site" in record.keys():  # noqa: SIM118  (only an object will do)
            fetches = [
                Fetch(str(name), _text(label), bool(jumps)) for name, label, jumps in record["fetches"]
            ]
            place = str(record["file"]), int(record["line"]), str(record["kind"])
            feeds = [*map(str, record["feeds"])]
            self._sites[record["site"]] = Site(
                *place, fetches, feeds, _text(record["random"]), bool(record["kinks"])
            )
            self.has_update_loop |= bool(record.get("loop"))
        elif "variable" in record:
            number = int(record["variable"])
            names = str(record["name"]), _text(record["label"])
            flags = bool(record["trainable"]), bool(record["random"])
            shape = self._shape(map(int, record["shape"]))
            self.variables[number] = Variable(number, *names, shape, str(record["dtype"]), *flags)
        elif "start" in record:
            if self._keep_starts:
                variable = self.variables[record["start"]]
                dtype = {"float16": "<f2", "float32": "<f4", "float64": "<f8"}[variable.dtype]
                array = np.frombuffer(base64.b64decode(record["bytes"]), dtype).reshape(variable.shape)
                self.starts.setdefault(variable, []).append(array)
        elif "last" in record:
            self.last.update(self._changes(record["last"]))
        elif "end" in record:
            self.failure = None if record["end"] == "finished" else str(record["end"])
            self.seconds = float(record["seconds"])
        else:
            self.facts.update({key: str(record[key]) for key in ("tensorflow", "device")})


def _text(value: Any) -> str | None:
    return None if value is None else str(value)


def _value(raw: Any) -> Value:
    if type(raw) is list:
        if type(raw[0]) is not list:
            return Value((len(raw),), [*map(float, raw)])
        array = np.array(raw, float)
        return Value(array.shape, array.ravel().tolist())
    if type(raw) is not dict:
        return Value((), [float(raw)])
    shape = tuple(map(int, raw["shape"]))
    if "digest" in raw:
        return Value(shape, [float(raw["digest"])], "digest")
    return Value(shape, [*map(float, raw["sums"])], "sums")
