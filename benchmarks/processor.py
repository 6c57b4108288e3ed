"""Which processor the figures are for."""

import os
import re
from pathlib import Path

from jobs.executors import cores

_AVX2 = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx2,+fma",
    "OPENBLAS_CORETYPE": "Haswell",
    "BLIS_ARCH_TYPE": "haswell",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ARROW_USER_SIMD_LEVEL": "AVX2",
}


def hold_to_avx2() -> None:
    """Keep the processes started from now on from using AVX-512, which most laptops lack."""
    if "avx512f" in _fact("flags"):
        os.environ.update(_AVX2)


def describe() -> str:
    """Name the processor, for the head of a table."""
    held = ", held to AVX2" if _AVX2.items() <= os.environ.items() else ""
    return f"{cores()} cores of {_fact('model name') or 'an unnamed processor'}{held}"


def _fact(name: str) -> str:
    found = re.search(rf"^{name}\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return found[1] if found else ""
