"""Runs each program in a process of its own, as many at once as there are cores: grading without us."""

import os
import subprocess
import sys
from multiprocessing.pool import ThreadPool

cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
ThreadPool(cores).map(lambda path: subprocess.check_output([sys.argv[1], path]), sys.argv[2:], 1)
