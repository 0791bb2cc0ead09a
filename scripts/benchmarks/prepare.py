"""Makes the inputs of the benchmark's rows, in the current folder.

prepare.py notebook NAME STEPS | prepare.py copies FILE FOLDER COUNT
"""

import json
import sys
from pathlib import Path

if sys.argv[1] == "notebook":
    program = Path(__file__).with_name("sized.py").read_text()
    texts = [f"import sys; sys.argv[1:] = ['{sys.argv[3]}']", *program.split("\n\n")[2:]]
    cells = [{"cell_type": "code", "source": text, "metadata": {}, "outputs": []} for text in texts]
    Path(sys.argv[2]).write_text(
        json.dumps({"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": cells})
    )
else:
    folder = Path(sys.argv[3])
    folder.mkdir(exist_ok=True)
    for number in range(int(sys.argv[4])):
        (folder / f"{number}.py").write_bytes(Path(sys.argv[2]).read_bytes() + b"\n# %d\n" % number)
