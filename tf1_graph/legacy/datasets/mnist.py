"""tensorflow.examples.tutorials.mnist.input_data: the same splits, scaling and order of batches."""

import functools
import gzip
import os
import zlib
from pathlib import Path
from typing import IO, Any

import numpy as np

from tf1_graph.legacy.datasets.tables import Datasets
from tf1_graph.runtime.backend import tf

DEFAULT_SOURCE_URL = "https://storage.googleapis.com/cvdf-datasets/mnist/"
MIRRORS = [DEFAULT_SOURCE_URL, "https://ossci-datasets.s3.amazonaws.com/mnist/"]
CHECKSUMS = {
    "train-images-idx3-ubyte.gz": "f68b3c2dcbeaaa9fbdd348bbdeb94873",
    "train-labels-idx1-ubyte.gz": "d53e105ee54ea40749a09fcbcd1e9432",
    "t10k-images-idx3-ubyte.gz": "9fb629c4189551a2d022fa330f9573f3",
    "t10k-labels-idx1-ubyte.gz": "ec29112dd5afa0611ce80d1b7f02629c",
}


def _read_idx(file: IO[bytes], dimensions: int) -> Any:
    print("Extracting", file.name)
    try:
        content = file.read()
        content = gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content  # browsers unpack
        magic, *shape = np.frombuffer(content, ">u4", 1 + dimensions)
        if magic != 0x800 + dimensions:
            raise ValueError(f"its magic number is {magic}")
        return np.frombuffer(content, np.uint8, offset=4 + 4 * dimensions).reshape(shape)
    except (EOFError, OSError, ValueError, zlib.error) as error:
        raise ValueError(
            f"{file.name} is damaged, or no MNIST file ({error}); delete it and run again"
        ) from None


def extract_images(f: IO[bytes]) -> Any:
    return _read_idx(f, 3)[..., np.newaxis]


def extract_labels(f: IO[bytes], one_hot: bool = False, num_classes: int = 10) -> Any:
    labels = _read_idx(f, 1)
    return dense_to_one_hot(labels, num_classes) if one_hot else labels


def dense_to_one_hot(labels_dense: Any, num_classes: int) -> Any:
    return np.eye(num_classes)[np.ravel(labels_dense)]


class DataSet:
    """Shuffling moves only an order of rows, until the program looks at `images` or `labels`."""

    def __init__(
        self,
        images: Any,
        labels: Any,
        fake_data: bool = False,
        one_hot: bool = False,
        dtype: Any = tf.float32,
        reshape: bool = True,
        seed: int | None = None,
    ) -> None:
        # 1.15 reseeds NumPy's global generator here: with the graph's seed, or else at random.
        graph_seed, own_seed = tf.get_seed(seed)
        np.random.seed(graph_seed if seed is None else own_seed)
        if tf.as_dtype(dtype).base_dtype not in (tf.uint8, tf.float32):
            raise TypeError(f"the images' type must be uint8 or float32, not {dtype!r}")
        if not fake_data:
            if len(images) != len(labels):
                raise ValueError(f"there are {len(images)} images and {len(labels)} labels")
            if reshape:
                images = images.reshape(len(images), images.shape[1] * images.shape[2])
            if tf.as_dtype(dtype).base_dtype == tf.float32:
                images = np.multiply(images, np.float32(1 / 255), dtype=np.float32)
        self.one_hot = one_hot
        # Programs reach for these by name, to cut a set down or to start it again.
        self._num_examples = 10000 if fake_data else len(images)
        self._epochs_completed = self._index_in_epoch = 0
        self._arrays = [images, labels]
        self._order: Any = None

    def _array(self, which: int) -> Any:
        if self._order is not None:
            self._arrays, self._order = [array[self._order] for array in self._arrays], None
        return self._arrays[which]

    def _replace(self, array: Any, which: int) -> None:
        self._array(which)
        self._arrays[which] = array

    images = _images = property(functools.partial(_array, which=0), functools.partial(_replace, which=0))
    labels = _labels = property(functools.partial(_array, which=1), functools.partial(_replace, which=1))
    num_examples = property(lambda self: self._num_examples)
    epochs_completed = property(lambda self: self._epochs_completed)

    def _shuffle(self) -> None:
        order = np.random.permutation(self._num_examples)
        self._order = order if self._order is None else self._order[order]

    def _rows(self, start: int, stop: int) -> list[Any]:
        rows = slice(start, stop) if self._order is None else self._order[start:stop]
        return [array[rows] for array in self._arrays]

    def next_batch(self, batch_size: int, fake_data: bool = False, shuffle: bool = True) -> tuple[Any, ...]:
        """The next rows. A batch that crosses an epoch's end is filled up from the next one."""
        if fake_data:
            return [[1] * 784] * batch_size, [[1] + [0] * 9 if self.one_hot else 0] * batch_size
        start = self._index_in_epoch
        if shuffle and not start and not self._epochs_completed:
            self._shuffle()
        self._index_in_epoch += batch_size
        if self._index_in_epoch <= self._num_examples:
            return tuple(self._rows(start, self._index_in_epoch))
        rest = self._rows(start, self._num_examples)
        self._epochs_completed += 1
        self._index_in_epoch -= self._num_examples
        if shuffle:
            self._shuffle()
        return tuple(map(np.concatenate, zip(rest, self._rows(0, self._index_in_epoch), strict=True)))


def _find(name: str, folder: str, source_url: str) -> str:
    """The file in `folder` if it is there, packed or not; else in the cache, downloading it if need be."""
    unpacked = name.removesuffix(".gz")
    for spelling in (name, unpacked, unpacked.replace("-idx", ".idx")):
        if os.path.isfile(path := os.path.join(folder, spelling)):
            return path
    from platformdirs import user_cache_path

    from tf1_graph.legacy.datasets.download import download

    # Another address holds another set in this format, such as Fashion-MNIST, which is not ours to cache.
    is_mnist = source_url in MIRRORS or "yann.lecun.com" in source_url
    target = (user_cache_path("tf1_graph") / "mnist" if is_mnist else Path(folder)) / name
    failures = []
    for url in MIRRORS if is_mnist else [source_url]:
        try:
            if not target.exists():
                download(url + name, target, CHECKSUMS[name] if is_mnist else None)
            return str(target)
        except OSError as error:
            failures.append(f"{url}: {error}")
    raise OSError(
        f"cannot download {name} ({'; '.join(failures)}).\n"
        f"Put these four files in {os.path.abspath(folder)}: {', '.join(CHECKSUMS)}"
    )


def read_data_sets(
    train_dir: str,
    fake_data: bool = False,
    one_hot: bool = False,
    dtype: Any = tf.float32,
    reshape: bool = True,
    validation_size: int = 5000,
    seed: int | None = None,
    source_url: str = DEFAULT_SOURCE_URL,
) -> Datasets:
    if fake_data:
        return Datasets(*(DataSet([], [], True, one_hot, dtype, seed=seed) for _ in range(3)))
    arrays = []
    for name in CHECKSUMS:
        with open(_find(name, train_dir, source_url or DEFAULT_SOURCE_URL), "rb") as file:
            arrays.append(extract_images(file) if "images" in name else extract_labels(file, one_hot))
    images, labels, *test = arrays
    if not 0 <= validation_size <= len(images):
        raise ValueError(f"validation_size must be from 0 to {len(images)}, not {validation_size}")
    cut = validation_size
    parts = [(images[cut:], labels[cut:]), (images[:cut], labels[:cut]), test]
    return Datasets(*(DataSet(*part, dtype=dtype, reshape=reshape, seed=seed) for part in parts))  # type: ignore[misc]


def load_mnist(train_dir: str = "MNIST-data") -> Datasets:
    return read_data_sets(train_dir)
