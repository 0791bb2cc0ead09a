"""Keeps TensorFlow's start-up chatter off standard error."""

import gc
import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_CHATTER = re.compile(
    rb"WARNING: All log messages before absl::InitializeLog"
    rb"|To enable the following instructions"
    rb"|[IWE]\d{4} [\d:.]+ +\d+ \w+\.cc:\d+\]"
    rb"|\d{4}-\d\d-\d\d [\d:.]+: [IWE] \S+\.cc:\d+\]"
)
_MANY_MODULES = 100
# Whether the collector may ignore, for good, all that exists after the first load. A full collection takes
# a fifth of a second otherwise. Not in a process that has had a life of its own before, such as a kernel.
stays_frozen = _has_frozen = False
_redirecting = threading.Lock()


@contextmanager
def loading() -> Iterator[None]:
    """Wrap the loading of a part of TensorFlow.

    Its shared libraries log before they read TF_CPP_MIN_LOG_LEVEL, so the descriptor is redirected;
    whatever else arrives there meanwhile is passed on. The collector rests, as imports make no garbage.
    """
    global _has_frozen
    if sys.__stderr__ is None or not _redirecting.acquire(blocking=False):
        yield
        return
    collecting, modules = gc.isenabled(), len(sys.modules)
    try:
        gc.disable()
        with tempfile.TemporaryFile() as held, open(os.dup(2), "wb") as stderr:
            sys.__stderr__.flush()
            os.dup2(held.fileno(), 2)
            try:
                yield
            finally:
                os.dup2(stderr.fileno(), 2)
                held.seek(0)
                stderr.writelines(line for line in held if not _CHATTER.match(line))
    finally:
        if len(sys.modules) > modules + _MANY_MODULES and not (_has_frozen or gc.get_freeze_count()):
            gc.freeze()
            _has_frozen = stays_frozen
            if not stays_frozen:
                gc.unfreeze()  # which leaves the new objects in the old generation, unexamined
        if collecting:
            gc.enable()
        _redirecting.release()
