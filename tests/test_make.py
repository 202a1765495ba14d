"""Setting up with make."""

import shutil
import sys
from pathlib import Path

import pytest
from support import ROOT, sh

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")
MAKE = "env -u MAKEFLAGS -u VENV make"


@pytest.fixture(autouse=True)
def checkout(folder):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)


def test_a_python_that_is_too_old_is_refused_and_leaves_nothing():
    Path("sitecustomize.py").write_text("import sys; sys.version_info = (3, 10, 13)")
    run = sh(f"{MAKE} test PYTHON='{sys.executable}'", status=2, PYTHONPATH=".")
    assert "make test PYTHON=python3.13" in run.err
    assert not Path(".venv").exists()


def test_an_unfinished_environment_is_cleared_and_no_other_folder_is():
    Path(".venv").mkdir()
    assert "--clear" not in sh(f"{MAKE} --dry-run test").out
    Path(".venv/pyvenv.cfg").touch()
    assert "venv --clear .venv" in sh(f"{MAKE} --dry-run test").out
