"""Builds: their stages, their folders and processes, and the command line."""

import gc
import os

import platformdirs

# Imports make objects by the hundred thousand and no garbage. Python's default is to look for
# some after every 700, which takes a fifth of a short command's time.
gc.set_threshold(20_000)

# numba would keep compiled kernels inside the package. Every process that compiles one, a
# cluster's worker included, passes here before it imports numba.
os.environ.setdefault("NUMBA_CACHE_DIR", platformdirs.user_cache_dir("anne-lab", False))
