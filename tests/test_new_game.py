"""A new game is one folder and one line: tests/knock is added to a copy of the package."""

import shutil
import sys

from support import ROOT, sh


def test_a_new_game_passes_the_shared_suites(folder):
    package = shutil.copytree(ROOT / "ladder_cli", folder / "ladder_cli")
    shutil.copytree(ROOT / "tests" / "knock", package / "games" / "knock")
    registry = package / "games" / "__init__.py"
    registry.write_text(registry.read_text().replace(")\nDEFAULT", ', "knock")\nDEFAULT'))
    suites = " ".join(f"'{ROOT}/tests/test_{name}.py'" for name in ("invariants", "every_game"))
    pytest = f"'{sys.executable}' -m pytest -p no:cacheprovider --basetemp tmp -rA -k knock"
    out = sh(f"{pytest} {suites}", PYTHONPATH=str(folder)).out
    assert "test_a_sheet_of_cards_gives_the_points[knock]" in out
