"""tf.contrib.eager."""

import functools
from typing import Any

from tf1_graph.runtime.backend import tf

Variable = functools.partial(tf.Variable, use_resource=True)
Iterator = tf.data.make_one_shot_iterator


def list_devices() -> list[str]:
    return [device.name for device in tf.config.list_logical_devices()]


def num_gpus() -> int:
    return len(tf.config.list_logical_devices("GPU"))


class Saver:
    """tf.train.Saver, without the Session."""

    def __init__(self, var_list: Any) -> None:
        self._saver = tf.train.Saver(var_list)

    def save(self, file_prefix: str, global_step: Any = None) -> Any:
        return self._saver.save(None, file_prefix, global_step, write_meta_graph=False)

    def restore(self, file_prefix: str) -> None:
        self._saver.restore(None, file_prefix)
