import sys

import pytest


@pytest.fixture(autouse=True)
def main_module(monkeypatch):
    """Streamlit makes a page the main module, which each process spawned later would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
