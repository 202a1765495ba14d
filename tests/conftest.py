import gc
import shutil
import sys

import pytest
from support import FIXTURES

gc.set_threshold(100_000)  # as the program does when it starts
sys.dont_write_bytecode = False  # or pytest would rewrite every test's asserts on each run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test runs in a folder of its own that holds the sample files."""
    for sample in FIXTURES.glob("*.*"):
        shutil.copy(sample, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path
