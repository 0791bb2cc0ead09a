"""Runs each program that is named, with NumPy seeded."""

import runpy
import sys

import numpy as np

for program in sys.argv[1:]:
    sys.argv = [program]
    np.random.seed(0)
    print("==>")
    runpy.run_path(program, run_name="__main__")
