"""tf.contrib.learn.preprocessing: documents as rows of ids."""

import itertools
import pickle
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from tf1_graph.files import replacing

# An acronym, a capitalised word before another, or any run of word characters, apostrophes and hyphens.
_WORD = re.compile("|".join([r"[A-Z]{2,}(?![a-z])", r"[A-Z][a-z]+(?=[A-Z])", r"['\w-]+"]))


def tokenizer(iterator: Iterable[str]) -> Iterator[list[str]]:
    return (_WORD.findall(document) for document in iterator)


def _padded(values: Iterable[int], length: int, dtype: Any) -> Any:
    return np.fromiter(itertools.chain(values, itertools.repeat(0)), dtype, length)


class CategoricalVocabulary:
    """Numbers categories from 1, in the order that they come; 0 is the unknown one."""

    def __init__(self, unknown_token: Any = "<UNK>", support_reverse: bool = True) -> None:
        # Programs, and the files that 1.15 saved, know these by name.
        self._mapping = {unknown_token: 0}
        self._reverse_mapping = [unknown_token]
        self._freq: Counter[Any] = Counter()
        self._freeze = False

    def __len__(self) -> int:
        return len(self._mapping)

    def freeze(self, freeze: bool = True) -> None:
        self._freeze = freeze

    def get(self, category: Any) -> int:
        if category not in self._mapping and not self._freeze:
            self._mapping[category] = len(self._mapping)
            self._reverse_mapping.append(category)
        return self._mapping.get(category, 0)

    def add(self, category: Any, count: int = 1) -> None:
        if self.get(category):
            self._freq[category] += count

    def trim(self, min_frequency: int, max_frequency: int = -1) -> None:
        """Keep what lies strictly between the two counts, renumbered from the commonest."""
        kept = [
            word
            for word, count in self._freq.items()
            if count > min_frequency and not 0 < max_frequency <= count
        ]
        kept.sort(key=lambda word: (-self._freq[word], isinstance(word, str), word))
        self._reverse_mapping[1:] = kept
        self._mapping = {word: number for number, word in enumerate(self._reverse_mapping)}
        self._freq = Counter({word: self._freq[word] for word in kept})

    def reverse(self, class_id: int) -> Any:
        return self._reverse_mapping[class_id]


class VocabularyProcessor:
    def __init__(
        self,
        max_document_length: int,
        min_frequency: int = 0,
        vocabulary: CategoricalVocabulary | None = None,
        tokenizer_fn: Callable[..., Any] | None = None,
    ) -> None:
        self.max_document_length, self.min_frequency = max_document_length, min_frequency
        self.vocabulary_ = vocabulary or CategoricalVocabulary()
        self._tokenizer = tokenizer_fn or tokenizer

    def fit(self, raw_documents: Iterable[str], unused_y: Any = None) -> "VocabularyProcessor":
        for word in itertools.chain.from_iterable(self._tokenizer(raw_documents)):
            self.vocabulary_.add(word)
        if self.min_frequency > 0:
            self.vocabulary_.trim(self.min_frequency)
        self.vocabulary_.freeze()
        return self

    def transform(self, raw_documents: Iterable[str]) -> Iterator[Any]:
        for words in self._tokenizer(raw_documents):
            yield _padded(map(self.vocabulary_.get, words), self.max_document_length, np.int64)

    def fit_transform(self, raw_documents: Iterable[str], unused_y: Any = None) -> Iterator[Any]:
        return self.fit(raw_documents).transform(raw_documents)

    def reverse(self, documents: Iterable[Iterable[int]]) -> Iterator[str]:
        return (" ".join(map(self.vocabulary_.reverse, ids)) for ids in documents)

    def save(self, filename: str) -> None:
        with replacing(Path(filename)) as scratch:
            scratch.write_bytes(pickle.dumps(self))

    @classmethod
    def restore(cls, filename: str) -> Any:
        with open(filename, "rb") as file:
            return _AlsoFrom115(file).load()


class _AlsoFrom115(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return super().find_class(__name__ if module.startswith("tensorflow.contrib.learn") else module, name)


class ByteProcessor:
    def __init__(self, max_document_length: int) -> None:
        self.max_document_length = max_document_length

    def fit(self, x: Any) -> None:
        """Bytes need no vocabulary."""

    def transform(self, x: Iterable[str | bytes]) -> Iterator[Any]:
        for document in x:
            yield _padded(
                document.encode() if isinstance(document, str) else document,
                self.max_document_length,
                np.uint8,
            )

    fit_transform = transform

    def reverse(self, x: Iterable[Any]) -> Iterator[str]:
        return (np.asarray(row, np.uint8).tobytes().decode().rstrip("\0") for row in x)
