import shutil

import pytest
from support import FIXTURES


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test runs in a folder of its own that holds the sample files."""
    for sample in FIXTURES.glob("*.*"):
        shutil.copy(sample, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path
