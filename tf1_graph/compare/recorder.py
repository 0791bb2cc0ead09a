"""Writes the trace of a run. docs/trace-format.md describes the file.

It also runs inside real TensorFlow 1.15, so it is one file that Python 2.7 accepts and that needs only NumPy:

    python recorder.py TRACE SEED START_BYTES CELLS PROGRAM [ARG...]

CELLS is empty for a script. For a notebook it is a temporary JSON file with each cell's name and code.
"""

import base64
import codeop
import functools
import json
import linecache
import os
import platform
import random
import re
import runpy
import sys
import threading
import time
import tokenize
import weakref
import zlib

import numpy as np

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterable  # noqa: F401

FORMAT, VERSION = "tf1_graph trace", 1
SMALL = 64  # a tensor of more elements is kept as this many sums
MAX_SITES = 1024
MAX_GRAPHS = 3
FLUSH_SECONDS = 0.5
FLUSH_LINES = 4096
UNFINISHED = ".unfinished"

WRITER = re.compile(
    r"(Resource)?(Assign|Apply|SparseApply|CountUpTo|StridedSliceAssign|Scatter)|StatefulPartitionedCall"
)
RANDOM = re.compile(r"Random|TruncatedNormal|Multinomial|CandidateSampler|Shuffle")
# Where the last bit of an input can decide much of a gradient or of a step, or much of a value.
_KINKS = re.compile(
    r"Relu|Selu|MaxPool|^(Max|Min|Maximum|Minimum|Abs|Sign)$|Apply(?!GradientDescent|Momentum)"
)
_JUMPS = re.compile(r"ArgMax|ArgMin|TopK|^(Round|Equal|Greater|Less)$")
_BOOKKEEPING = re.compile(r"Summary|Save|SessionHandle")
_PASSES_ON = re.compile(r"(Ref)?(Identity|Enter|Switch|Merge)$|Assign")
_LIBRARY = re.compile(r"[\\/](site|dist)-packages[\\/]|^<frozen |[\\/]runpy\.py$")
# Where TensorFlow runs calls for its own ends, which differ between its versions and from run to run.
_HOUSEKEEPING = re.compile(r"-packages[\\/](tensorflow|tf_keras).*(hook|backend|session_manager|supervisor)")
_OURS = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
_ASSIGNED = re.compile(r"\s*(?:self\.)?(\w+)\s*=(?!=)")
_KEY = re.compile(r"\s*['\"](\w+)['\"]\s*:")
_NOT_FINITE = re.compile(r"nan|-?inf")
_NUMBER_FORMATS = {"e": "%.5g", "f": "%.9g", "d": "%.17g", "g": "%.17g"}  # each reads back exactly
_BLOCK = 1024 * SMALL


# Values.


def _scrambled(numbers):
    # type: (Any) -> Any
    """SplitMix64's finaliser, which gives the same bits on every NumPy."""
    bits = np.asarray(numbers, np.uint64) + np.uint64(1)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits ^ (bits >> np.uint64(31))


def _weights(numbers):
    # type: (Any) -> Any
    """From 0.5 to 1.5 in size, with either sign. Unequal, so that no two elements can trade places unseen."""
    uniform = (_scrambled(numbers) >> np.uint64(11)) / 2.0**52 - 1
    return uniform + np.copysign(0.5, uniform)


_block_weights = []  # type: list[Any]


def sketch(array):
    # type: (Any) -> Any
    """SMALL weighted sums. Two arrays' sketches lie about as far apart as the arrays do."""
    if not _block_weights:
        _block_weights.append(_weights(np.arange(_BLOCK)).reshape(-1, SMALL))
    flat, sums = array.reshape(-1), np.zeros(SMALL)
    firsts = range(0, flat.size, _BLOCK)
    for first, factor in zip(firsts, _weights(_BLOCK + np.arange(len(firsts)))):
        block = flat[first : first + _BLOCK].astype(np.float64)
        if block.size % SMALL:
            block = np.concatenate([block, np.zeros(-block.size % SMALL)])
        rows = block.reshape(-1, SMALL)
        sums += factor * np.einsum("ij,ij->j", rows, _block_weights[0][: len(rows)])
    return sums


def _template(shape, number):
    # type: (tuple[int, ...], str) -> str
    return "[%s]" % ",".join([_template(shape[1:], number)] * shape[0]) if shape else number


_templates = {}  # type: dict[Any, str]


def encode(value):
    # type: (Any) -> str
    """A tensor's value as JSON: whole if it is small, and else as a summary."""
    array = np.asarray(value)
    template = _templates.get((array.dtype, array.shape))
    if template is None:
        if array.dtype.kind not in "fiub" or not 0 < array.size <= SMALL:
            return _summary(array)
        template = _template(array.shape, _NUMBER_FORMATS.get(array.dtype.char, "%d"))
        _templates[array.dtype, array.shape] = template
    text = template % tuple(array.ravel().tolist())
    return _NOT_FINITE.sub(r'"\g<0>"', text) if "n" in text else text


def _summary(array):
    # type: (Any) -> str
    shape = json.dumps([int(size) for size in array.shape], separators=(",", ":"))
    if array.dtype.kind == "c":
        return encode(np.stack([array.real, array.imag], -1))
    if array.dtype.name == "bfloat16":
        return encode(array.astype(np.float32))
    if array.dtype.kind not in "fiub" or not array.size:
        return '{"shape":%s,"digest":%d}' % (shape, digest(array))
    with np.errstate(all="ignore"):
        return '{"shape":%s,"sums":%s}' % (shape, encode(sketch(array)))


def digest(array):
    # type: (Any) -> int
    if array.dtype.kind in "OSU":
        items = [item.encode("utf-8") if hasattr(item, "isdecimal") else item for item in array.flat]
        array = np.frombuffer(b"\0".join([item for item in items if isinstance(item, bytes)]) + b"\0", "B")
    contiguous = np.ascontiguousarray(array)  # type: Any
    return zlib.crc32(contiguous) & 0xFFFFFFFF


def _pairs(fetches, result, found):
    # type: (Any, Any, list[Any]) -> list[Any]
    """Each thing that was fetched, with its value."""
    if result is None or type(result) is np.ndarray:
        found.append((fetches, result))
    elif isinstance(fetches, (list, tuple)):
        for fetch, value in zip(fetches, result):
            _pairs(fetch, value, found)
    elif isinstance(fetches, dict):
        for key in fetches:
            _pairs(fetches[key], result[key], found)
    elif hasattr(result, "dense_shape"):  # sparse, or a gradient's slices
        _pairs([fetches.indices, fetches.values], [result.indices, result.values], found)
    else:
        found.append((fetches, result))
    return found


# Places in the source.


def is_users(filename):
    # type: (str) -> bool
    return not (filename.startswith(_OURS) or _LIBRARY.search(filename))


_statements = {}  # type: dict[str, Any]  # by file: its lines, and for each the first of its statement


def _statement_up_to(filename, line):
    # type: (str, int) -> list[str]
    """Python 3.7 and older place a call at its last line, which may be `stddev=0.1)`."""
    lines = linecache.getlines(filename)
    if filename not in _statements or _statements[filename][0] is not lines:
        firsts, first = {}, None  # type: Any, Any
        try:
            for token in tokenize.generate_tokens(functools.partial(next, iter(lines), "")):
                if token[0] == tokenize.NEWLINE:
                    first = None
                elif token[1].strip() and token[0] != tokenize.COMMENT:
                    first = firsts[token[2][0]] = first or token[2][0]
        except (SyntaxError, tokenize.TokenError):  # such as a notebook's magic
            pass
        _statements[filename] = lines, firsts
    return lines[_statements[filename][1].get(line, line) - 1 : line]


def label_at(frames):
    # type: (Iterable[Any]) -> str | None
    """The name that the innermost of the user's statements assigns to. Each frame is (file, line, ...)."""
    for frame in reversed(list(frames)):
        lines = _statement_up_to(frame[0], frame[1]) if is_users(frame[0]) and frame[1] else []
        for named in list(map(_KEY.match, lines[::-1])) + list(map(_ASSIGNED.match, lines[:1])):
            if named:
                return named.group(1)
    return None


# The file.


class TraceFile(object):
    """Appends lines in whole gzip members, so that the file is readable whenever the process dies."""

    def __init__(self, path, header):
        # type: (str, dict[str, Any]) -> None
        self._target = os.path.abspath(path)
        self._path = self._target + UNFINISHED if os.path.exists(path) else self._target
        self._file = open(self._path, "wb", 0)  # noqa: SIM115
        self._lines = []  # type: list[str]
        self._lock = threading.Lock()
        self._process = os.getpid()
        self._started = time.time()
        self._error = None  # type: str | None
        self.record(dict(header, format=FORMAT, version=VERSION))
        self.flush()
        flusher = threading.Thread(target=self._keep_flushing)
        flusher.daemon = True
        flusher.start()

    def add(self, line):
        # type: (str) -> None
        self._lines.append(line)
        if len(self._lines) >= FLUSH_LINES:
            self.flush()

    def record(self, fields):
        # type: (dict[str, Any]) -> None
        self.add(json.dumps(fields, sort_keys=True, separators=(",", ":")))

    def flush(self):
        # type: () -> None
        if os.getpid() != self._process:  # a forked child of the program
            del self._lines[:]
            return
        with self._lock:
            lines = self._lines[:]
            del self._lines[: len(lines)]
            if lines and not self._error and not self._file.closed:
                packer = zlib.compressobj(3, zlib.DEFLATED, 16 + zlib.MAX_WBITS)
                member = packer.compress(("\n".join(lines) + "\n").encode("ascii")) + packer.flush()
                try:
                    while member:
                        member = member[os.write(self._file.fileno(), member) :]
                except OSError as error:
                    self._error = error.strerror

    def close(self, failure):
        # type: (str | None) -> None
        if os.getpid() != self._process or self._file.closed:
            return
        self.record({"end": failure or "finished", "seconds": round(time.time() - self._started, 2)})
        self.flush()
        with self._lock:
            self._file.close()
        if self._error:
            sys.stderr.write("tf1: cannot write %s: %s\n" % (self._path, self._error))
            sys.stdout.flush()
            os._exit(2)
        if failure:
            sys.stderr.write("tf1: the run is unfinished, and so is its trace, %s\n" % self._path)
        else:
            getattr(os, "replace", os.rename)(self._path, self._target)

    def _keep_flushing(self):
        # type: () -> None
        sleep = time.sleep  # Python 2 empties the module at exit
        while not self._file.closed:
            self.flush()
            sleep(FLUSH_SECONDS)


class _Tee(object):
    def __init__(self, stream, trace):
        # type: (Any, TraceFile) -> None
        self._stream, self._trace = stream, trace

    def write(self, text):
        # type: (Any) -> Any
        written = self._stream.write(text)
        self._trace.add(json.dumps(text.decode("utf-8", "replace") if isinstance(text, bytes) else text))
        return written

    def writelines(self, texts):
        # type: (Any) -> None
        for text in texts:
            self.write(text)

    def __getattr__(self, name):
        # type: (str) -> Any
        return getattr(self._stream, name)


# Calls and variables.


class Variable(object):
    def __init__(self, number, size, trainable):
        # type: (int, int, bool) -> None
        self.number, self.is_large, self.trainable = number, size > SMALL, trainable
        self.starts = 0


class Recorder(object):
    """The part that needs no graph: it numbers sites and variables, and writes their values."""

    def __init__(self, path, program, arguments, seed, start_bytes):
        # type: (str, str, list[str], int, int) -> None
        facts = {"python": platform.python_version(), "numpy": np.__version__, "system": platform.system()}
        self.trace = TraceFile(path, dict(facts, program=program, arguments=arguments, seed=seed))
        self.updates = 0
        self.handed = {}  # type: dict[int, list[Any]]  # by variable number: the values to start from, in turn
        self.after_update = None  # type: Callable[[], None] | None
        self.before_finish = []  # type: list[Callable[[], None]]
        self._start_bytes = start_bytes
        self._next_due = 1
        self._variables = 0
        self._sites = {}  # type: dict[Any, Any]
        self._users_code = {}  # type: dict[str, bool]
        sys.stdout = _Tee(sys.stdout, self.trace)

    def __enter__(self):
        # type: () -> None
        """Around the program."""

    def __exit__(self, kind, error, traceback):
        # type: (Any, Any, Any) -> None
        if error is None:  # Python would wait for these too
            for thread in threading.enumerate():
                if not (
                    thread.daemon or thread is threading.current_thread() or "PoolExecutor" in thread.name
                ):
                    thread.join()
        elif not isinstance(error, kind):  # Python 2 may give the bare arguments
            error = kind(error)
        self.finish(None if error is None else _failure_of(error))

    def place(self):
        # type: () -> tuple[str, int]
        frame = sys._getframe(2)  # type: Any
        while frame:
            filename = frame.f_code.co_filename
            is_theirs = self._users_code.get(filename)
            if is_theirs is None:
                is_theirs = self._users_code[filename] = is_users(filename)
            if is_theirs:
                return filename, frame.f_lineno
            frame = frame.f_back
        return "", 0

    def site(self, key, describe, *arguments):
        # type: (Any, Callable[..., Any], *Any) -> Any
        """The site for `key`, which begins with a place. `describe` gives a new one's fields and plan."""
        site = self._sites.get(key)
        if site is None:
            if len(self._sites) >= MAX_SITES:
                self.forget_sites()
            fields, plan = describe(*arguments)
            filename, line = key[0]
            self.trace.record(dict(fields, site=len(self._sites), file=os.path.basename(filename), line=line))
            site = self._sites[key] = (len(self._sites), plan)
        return site

    def forget_sites(self):
        # type: () -> None
        """Their numbers are used again, so a reader's memory stays flat too."""
        self._sites.clear()

    def declare(self, name, label, shape, dtype, trainable, is_random):
        # type: (str, str | None, list[int], str, bool, bool) -> Variable
        self._variables += 1
        fields = {"name": name, "label": label, "shape": shape, "dtype": dtype, "trainable": trainable}
        self.trace.record(dict(fields, variable=self._variables, random=is_random))
        return Variable(self._variables, int(np.prod(shape)), trainable)

    def start_for(self, variable):
        # type: (Variable) -> Any
        """What to put in place of the value that `variable` is initialised to, if anything."""
        values = self.handed.get(variable.number, [])
        variable.starts += 1
        return values[variable.starts - 1] if variable.starts <= len(values) else None

    def keep_start(self, variable, array):
        # type: (Variable, Any) -> None
        if variable.trainable and array.dtype.kind == "f" and array.nbytes <= self._start_bytes:
            self._start_bytes -= array.nbytes
            content = base64.b64encode(array.astype(array.dtype.newbyteorder("<")).tobytes())
            self.trace.record({"start": variable.number, "bytes": content.decode("ascii")})

    def count_update(self):
        # type: () -> bool
        """Whether the large variables are due: at each of the first updates, then every eighth more."""
        self.updates += 1
        if self.updates < self._next_due:
            return False
        self._next_due = self.updates + max(1, self.updates // 8)
        return True

    def call(self, site, digests, values, changes):
        # type: (int, str, str, str) -> None
        self.trace.add("[%d,[%s],[%s],{%s}]" % (site, digests, values, changes))

    def keep_last(self, variables, values):
        # type: (Iterable[Variable], Iterable[Any]) -> None
        self.trace.add('{"last":{%s}}' % changes_of(variables, values))

    def finish(self, failure):
        # type: (str | None) -> None
        for settle in self.before_finish:
            settle()
        self.trace.close(failure)


def changes_of(variables, values):
    # type: (Iterable[Variable], Iterable[Any]) -> str
    return ",".join(['"%d":%s' % (one.number, encode(value)) for one, value in zip(variables, values)])


def _ancestors(roots, fed):
    # type: (list[Any], set[str]) -> set[Any]
    seen, pending = set(roots), list(roots)
    while pending:
        op = pending.pop()
        before = set([tensor.op for tensor in op.inputs if tensor.name not in fed] + op.control_inputs) - seen
        seen |= before
        pending += before
    return seen


def _first(types, ops):
    # type: (Any, Iterable[Any]) -> str | None
    """The first by name of the ops whose type matches."""
    names = [op.name for op in ops if types.search(op.type)]
    return min(names) if names else None


def _written_ops(op):
    # type: (Any) -> Iterable[Any]
    """The ops of the variables that `op` writes to."""
    for tensor in op.inputs if WRITER.match(op.type) else ():
        if tensor.dtype.name == "resource" or tensor.dtype.name.endswith("_ref"):
            while _PASSES_ON.match(tensor.op.type):
                tensor = tensor.op.inputs[0]
            yield tensor.op


def _element(graph, part):
    # type: (Any, Any) -> Any
    try:
        return graph.as_graph_element(part)
    except (KeyError, TypeError, ValueError):  # such as a ragged tensor
        return None


class _Plan(object):
    """What to do after each call of one site."""

    def __init__(self, keep_alive):
        # type: (Any) -> None
        self.keep_alive = keep_alive  # what the site's key knows by id
        self.kind = "read"
        self.valued = []  # type: list[int]  # the positions of the fetches that have a value to keep
        self.feed_types = []  # type: list[Any]
        self.small = []  # type: list[Variable]  # the variables that it writes
        self.small_tensors = []  # type: list[Any]
        self.large = {}  # type: dict[Variable, Any]


class SessionRecorder(object):
    """Records each `Session.run` that `observe` is told of. It adds no op, so it moves no seed."""

    def __init__(self, recorder, tf, version):
        # type: (Recorder, Any, str) -> None
        self._recorder, self._version = recorder, version
        self._lock = threading.RLock()
        self._is_busy = False
        self._has_device = False
        self._graphs = set()  # type: set[int]  # that the sites keep alive
        self._keeps_values = {}  # type: dict[str, bool]  # by the file that made the call
        self._known = weakref.WeakKeyDictionary()  # type: Any  # by graph, then by the variable's op name
        self._session = None  # type: Any  # the one whose large variables have changed unrecorded
        self._stale = {}  # type: dict[Variable, Any]
        self._errors = tf.errors.OpError
        recorder.before_finish.append(self._settle)
        self.base = next(base for base in tf.Session.__mro__ if base.__name__ == "BaseSession")  # type: Any
        close, make_callable = self.base.close, getattr(self.base, "_make_callable_from_options", None)  # type: Any, Any

        def settle_and_close(session):
            # type: (Any) -> Any
            if session is self._session:
                self._settle()
            return close(session)

        def make_observed_callable(session, options):
            # type: (Any, Any) -> Any
            """How Keras runs its steps."""
            step, fed, fetches = make_callable(session, options), list(options.feed), list(options.fetch)
            targets = list(options.target)

            def run(*values, **keywords):
                # type: (*Any, **Any) -> Any
                result = step(*values, **keywords)
                self._take(
                    session, [fetches, targets], dict(zip(fed, values)), [result, [None] * len(targets)], True
                )
                return result

            return run

        def observed_partial_run(session, handle, fetches, feed_dict=None):
            # type: (Any, Any, Any, Any) -> Any
            result = partial_run(session, handle, fetches, feed_dict)
            self._take(session, fetches, feed_dict, result, True)
            return result

        partial_run, self.base.partial_run = self.base.partial_run, observed_partial_run
        self.base.close, self.base._make_callable_from_options = settle_and_close, make_observed_callable

    def observe(self, session, fetches, feeds, result):
        # type: (Any, Any, Any, Any) -> None
        """To be called by `Session.run` itself."""
        code = sys._getframe(2).f_code
        caller = code.co_filename
        if caller not in self._keeps_values:
            self._keeps_values[caller] = not _HOUSEKEEPING.search(caller)
        if type(fetches) is dict and "caller" in fetches and "monitored_session" in caller:
            fetches, result = fetches["caller"], result["caller"]  # the rest is what its hooks asked for
        # One hook's values are the program's: the metrics that an Estimator's `evaluate` returns.
        keeps_values = self._keeps_values[caller] or "_final_ops" in code.co_names
        self._take(session, fetches, feeds, result, keeps_values)

    def _take(self, session, fetches, feeds, result, keeps_values):
        # type: (Any, Any, Any, Any, bool) -> None
        with self._lock:
            if not self._is_busy:  # else the call is our own reading of the variables
                self._is_busy = True
                try:
                    self._record(session, _pairs(fetches, result, []), feeds or {}, keeps_values)
                finally:
                    self._is_busy = False

    def _record(self, session, pairs, feeds, keeps_values):
        # type: (Any, list[Any], Any, bool) -> None
        recorder = self._recorder
        key = (recorder.place(), id(session.graph), keeps_values, tuple([id(pair[0]) for pair in pairs]))
        site, plan = recorder.site(
            key + tuple(map(id, feeds)), self._describe, session, pairs, feeds, keeps_values
        )
        digests = ",".join(
            [_feed_digest(value, kind) for value, kind in zip(feeds.values(), plan.feed_types)]
        )
        values = ",".join([encode(pairs[at][1]) for at in plan.valued])
        variables, tensors = plan.small, plan.small_tensors
        is_due = recorder.count_update() if plan.kind == "update" else plan.kind == "init"
        if plan.large:
            if session is not self._session:
                self._settle()
            self._session = session
            self._stale.update(plan.large)
        if is_due and self._stale and session is self._session:
            large = sorted(self._stale, key=lambda variable: variable.number)
            variables, tensors = variables + large, tensors + [self._stale.pop(one) for one in large]
        changes = ""
        if variables:
            variables, tensors, current = self._read(session, variables, tensors)
            if plan.kind == "init":
                self._start(session, plan, variables, tensors, current)
            changes = changes_of(variables, current)
        recorder.call(site, digests, values, changes)
        if plan.kind == "update" and recorder.after_update:
            recorder.after_update()

    def _read(self, session, variables, tensors):
        # type: (Any, list[Variable], list[Any]) -> Any
        try:
            return variables, tensors, session.run(tensors)
        except self._errors:  # one has no value yet, as its write was in a branch that was not taken
            if len(variables) == 1:
                return [], [], []
        each = [self._read(session, [one], [tensor]) for one, tensor in zip(variables, tensors)]
        return [[part[0] for part in column if part] for column in zip(*each)]

    def _start(self, session, plan, variables, tensors, values):
        # type: (Any, _Plan, list[Variable], list[Any], list[Any]) -> None
        for at, variable in enumerate(variables):
            if variable in plan.large or variable in plan.small:
                handed = self._recorder.start_for(variable)
                if handed is not None:
                    values[at] = handed.astype(values[at].dtype).reshape(values[at].shape)
                    initializer = tensors[at].initializer
                    session.run(initializer, {initializer.inputs[1]: values[at]})
                self._recorder.keep_start(variable, np.asarray(values[at]))

    def _settle(self):
        # type: () -> None
        with self._lock:
            stale, self._stale, was_busy, self._is_busy = self._stale, {}, self._is_busy, True
            try:
                if stale:
                    large = sorted(stale, key=lambda variable: variable.number)
                    large, _, values = self._read(self._session, large, [stale[one] for one in large])
                    self._recorder.keep_last(large, values)
            finally:
                self._session, self._is_busy = None, was_busy

    def _describe(self, session, pairs, feeds, keeps_values):
        # type: (Any, list[Any], Any, bool) -> Any
        graph, plan = session.graph, _Plan((session.graph, [fetch for fetch, _ in pairs], list(feeds)))
        self._graphs.add(id(graph))
        if len(self._graphs) > MAX_GRAPHS:
            self._recorder.forget_sites()
            self._graphs = {id(graph)}
        if not self._has_device:
            self._has_device = True
            devices = [device.device_type for device in getattr(session, "list_devices", list)()]
            self._recorder.trace.record(
                {"tensorflow": self._version, "device": "GPU" if "GPU" in devices else "CPU"}
            )
        fed = [_element(graph, key) for key in feeds]
        plan.feed_types = [None if tensor is None else tensor.dtype.as_numpy_dtype for tensor in fed]
        cut = {tensor.name for tensor in fed if tensor is not None}
        roots, fetched = [], []
        for at, (fetch, _) in enumerate(pairs):
            element = _element(graph, fetch)
            op = getattr(element, "op", element)
            if op is not None:
                roots.append(op)
            if keeps_values and op is not element and element.dtype.name not in ("resource", "variant"):
                before = _ancestors([op], cut)
                # Summaries and the paths of checkpoints hold names, which a correct program may change.
                if not (element.dtype.name == "string" and _first(_BOOKKEEPING, before)):
                    plan.valued.append(at)
                    fetched.append([element.name, label_at(op.traceback), bool(_first(_JUMPS, before))])
        ops = _ancestors(roots, cut)
        self._plan_writes(graph, ops, plan)
        fields = {
            "kind": plan.kind,
            "fetches": fetched,
            "feeds": [
                "" if tensor is None else label_at(tensor.op.traceback) or tensor.name for tensor in fed
            ],
            "random": _first(RANDOM, ops),
            "kinks": bool(_first(_KINKS, ops)),
        }
        return fields, plan

    def _plan_writes(self, graph, ops, plan):
        # type: (Any, set[Any], _Plan) -> None
        writers = {}  # type: dict[Any, list[Any]]
        for op in ops:
            for written in _written_ops(op):
                writers.setdefault(written, []).append(op)
        known = self._known.setdefault(graph, {})
        trainable = set(map(id, graph.get_collection("trainable_variables")))
        for tensor in graph.get_collection("variables") if writers else ():
            op = getattr(tensor, "handle", tensor).op
            if op not in writers:
                continue
            if op.name not in known:
                known[op.name] = self._declare(tensor, op, id(tensor) in trainable)
            variable = known[op.name]
            if variable.is_large:
                plan.large[variable] = tensor
            else:
                plan.small.append(variable)
                plan.small_tensors.append(tensor)
            if variable.trainable and plan.kind != "update":
                is_start = all(writer is tensor.initializer or _restores(writer) for writer in writers[op])
                plan.kind = "init" if is_start else "update"

    def _declare(self, tensor, op, trainable):
        # type: (Any, Any, bool) -> Variable
        shape = [-1 if size is None else size for size in tensor.shape.as_list()] if tensor.shape else [-1]
        is_random = bool(_first(RANDOM, _ancestors([tensor.initializer], set())))
        dtype = tensor.dtype.base_dtype.name
        return self._recorder.declare(op.name, label_at(op.traceback), shape, dtype, trainable, is_random)


def _restores(writer):
    # type: (Any) -> bool
    source = writer.inputs[-1].op
    return bool((source.inputs[0].op if source.type == "Identity" else source).type.startswith("Restore"))


def _feed_digest(value, dtype):
    # type: (Any, Any) -> str
    try:
        array = np.asarray(value, dtype, order="C")  # type: Any
        return (
            str(digest(array) if array.dtype.hasobject else zlib.crc32(array) & 0xFFFFFFFF) if dtype else "0"
        )
    except (TypeError, ValueError):  # such as a tensor handle
        return "0"


def _failure_of(error):
    # type: (BaseException) -> str | None
    """Why a run that ended with `error` is unfinished, if it is."""
    if isinstance(error, SystemExit):
        return "it called exit(%r)" % (error.code,) if error.code else None
    message = repr(error) if sys.version_info[0] == 2 else "%s: %s" % (type(error).__name__, error)
    return "it raised " + message.strip().split("\n")[0][:300]


def _run_cells(cells):
    # type: (list[list[str]]) -> None
    sys.modules["tf1_recorder"] = sys.modules["__main__"]  # Python 2 empties a module that nothing holds
    notebook = sys.modules["__main__"] = type(sys)("__main__")
    vars(notebook)["display"] = lambda *values, **_: sys.stdout.writelines("%r\n" % (one,) for one in values)
    compile_cell = codeop.Compile()  # type: Any  # a __future__ import lasts into later cells
    for name, text in cells:
        lines = text.splitlines(True)
        if not isinstance(text, str):  # Python 2, whose source is bytes
            name, text = name.encode("utf-8"), text.encode("utf-8-sig")
        linecache.cache[name] = (len(text), None, lines, name)
        exec(compile_cell(text + "\n", name, "exec"), vars(notebook))


def main():
    # type: () -> None
    """Run a program on this interpreter's own TensorFlow."""
    path, seed, start_bytes = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    cells_path, program = sys.argv[4:6]
    sys.argv, sys.path[0] = sys.argv[5:], os.path.dirname(os.path.abspath(program))
    if cells_path:
        with open(cells_path) as file:
            cells = json.load(file)
        os.remove(cells_path)
    import tensorflow

    tf = getattr(getattr(tensorflow, "compat", None), "v1", tensorflow)
    recorder = Recorder(path, os.path.basename(program), sys.argv[1:], seed, start_bytes)
    sessions = SessionRecorder(recorder, tf, tensorflow.__version__)
    run, make_graph = sessions.base.run, tf.Graph.__init__
    make_callable = getattr(sessions.base, "make_callable", None)  # type: Any

    def observed_run(session, fetches, feed_dict=None, options=None, run_metadata=None):
        # type: (Any, Any, Any, Any, Any) -> Any
        result = run(session, fetches, feed_dict, options, run_metadata)
        sessions.observe(session, fetches, feed_dict, result)
        return result

    def make_callable_through_run(session, fetches, feed_list=None, *args, **keywords):
        # type: (Any, Any, Any, *Any, **Any) -> Any
        """TensorFlow's goes through `run` only if it has feeds."""
        step = make_callable(session, fetches, feed_list, *args, **keywords)
        return step if feed_list is not None else functools.partial(session.run, fetches, None)

    def make_seeded_graph(graph):
        # type: (Any) -> None
        make_graph(graph)
        graph.seed = seed

    sessions.base.run, tf.Graph.__init__ = observed_run, make_seeded_graph
    sessions.base.make_callable = make_callable_through_run
    random.seed(seed)
    np.random.seed(seed)
    with recorder:
        if cells_path:
            _run_cells(cells)
        else:
            runpy.run_path(program, run_name="__main__")


if __name__ == "__main__":
    main()
