"""Shows an uncaught exception with the user's frames, not ours."""

import re
import sys
import traceback

from tf1_graph.files import PACKAGE

# One frame as Python prints it: its place, then its source line and carets, indented further.
_FRAME = re.compile(r'(?m)^( *)File "([^"\n]+)", line \d+.*\n(?:\1 .*\n)*')
_MACHINERY = re.compile(
    r"<frozen |[\\/](IPython|click)[\\/]|[\\/](runpy\.py|tf1(\.exe)?([\\/]__main__\.py)?)$"
)


def print_error(error: BaseException) -> None:
    # By text, because TensorFlow's messages hold a second stack: where the failing op was built.
    text = "".join(traceback.format_exception(error))
    sys.stdout.flush()
    sys.stderr.write(_FRAME.sub(lambda frame: "" if _is_machinery(frame[2]) else frame[0], text))


def _is_machinery(filename: str) -> bool:
    return filename.startswith(str(PACKAGE)) or bool(_MACHINERY.search(filename))
