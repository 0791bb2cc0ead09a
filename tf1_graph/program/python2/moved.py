"""Python 2's standard library, under its old names. Only Python 2 code sees these."""

import builtins
import functools
import io
import pickle
import string
import sys
from typing import Any

from tf1_graph.runtime.namespace import Namespace, Source, provide


def _value(value: Any) -> Source:
    return lambda: value


def _string_io(content: Any = "") -> Any:
    return io.BytesIO(content) if isinstance(content, bytes) else io.StringIO(content)


def _binary(file: Any) -> Any:
    """Pickles were often opened as text, which in Python 2 changed nothing on Unix."""
    return getattr(file, "buffer", file)


# Python 2's strings, and the arrays in them, are bytes; Latin-1 keeps every one.
_PICKLE: dict[str, Source] = {
    "load": _value(lambda file: pickle.load(_binary(file), encoding="latin1")),
    "loads": _value(functools.partial(pickle.loads, encoding="latin1")),
    "dump": _value(lambda value, file, protocol=None: pickle.dump(value, _binary(file), protocol)),
}
_URLLIB = ["urllib.request", "urllib.parse", "urllib.error", "urllib"]

# The old module: the modules that have its names today, and its names that they lack.
_MOVED: dict[str, tuple[list[str], dict[str, Source]]] = {
    "ConfigParser": (["configparser"], {"SafeConfigParser": "configparser:ConfigParser"}),
    "HTMLParser": (["html.parser"], {}),
    "Queue": (["queue"], {}),
    "SocketServer": (["socketserver"], {}),
    "StringIO": ([], {"StringIO": _value(_string_io)}),
    "Tkinter": (["tkinter"], {}),
    "__builtin__": (["builtins"], {"xrange": _value(range), "raw_input": _value(input)}),
    "cPickle": (["pickle"], _PICKLE),
    "cStringIO": ([], {"StringIO": _value(_string_io)}),
    "commands": (["subprocess"], {}),
    "copy_reg": (["copyreg"], {}),
    "httplib": (["http.client"], {}),
    "itertools": (
        ["itertools"],
        {
            "ifilter": _value(filter),
            "imap": _value(map),
            "izip": _value(zip),
            "izip_longest": "itertools:zip_longest",
        },
    ),
    "pickle": (["pickle"], _PICKLE),
    "string": (
        ["string"],
        {
            "atof": _value(float),
            "atoi": _value(int),
            "join": _value(lambda words, sep=" ": sep.join(words)),
            "letters": _value(string.ascii_letters),
            "lowercase": _value(string.ascii_lowercase),
            "uppercase": _value(string.ascii_uppercase),
            **{name: f"builtins:str.{name}" for name in "lower maketrans replace split strip upper".split()},
        },
    ),
    "thread": (["_thread"], {}),
    "urllib": (_URLLIB, {}),
    "urllib2": (_URLLIB, {}),
    "urlparse": (["urllib.parse"], {}),
}


@functools.cache
def _old_module(name: str) -> Namespace:
    behind, own = _MOVED[name]
    module = Namespace(name, own)
    for source in behind:
        provide(module, "*", source)
    return module


def old_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    """Python 2's `__import__`: the old names, and a package's own modules before all others."""
    if not level and name in _MOVED:
        return _old_module(name)
    globals = globals or sys._getframe(1).f_globals
    if not level and globals.get("__package__") and "absolute_import" not in globals:
        try:
            return builtins.__import__(name, globals, locals, fromlist, 1)
        except ModuleNotFoundError as error:
            if error.name != f"{globals['__package__']}.{name.partition('.')[0]}":
                raise
    return builtins.__import__(name, globals, locals, fromlist, level)
