"""The shape of the code: what may import what, and what a quick command loads."""

import ast
import re
import sys
from graphlib import TopologicalSorter

import pytest
from support import ROOT, sh

from ladder_cli.games import NAMES

PACKAGE = ROOT / "ladder_cli"
LAYERS = (
    "__main__ __init__ api commands interactive display analysis sheets storage checking".split()
)
LAYERS += "sentences match games engine cards words signals errors version".split()
GAME_PACKAGES = [name.replace("-", "_") for name in NAMES]
ONLY_IN = {
    "typer": "commands",
    "rich": "display",
    "python_calamine": "sheets",
    "prompt_toolkit": "interactive",
    "psutil": "analysis",
    "click": None,
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_downward_and_only_games_know_games(layer):
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    assert paths
    for path in paths:
        tree = ast.parse(path.read_text("utf-8"))
        for top, *inner in imports(tree):
            assert ONLY_IN.get(top, layer) == layer, path
            if top == "ladder_cli" and inner != ["_main"]:
                assert LAYERS.index(inner[0]) >= LAYERS.index(layer), path
                # The API gathers the games' types, for type checkers alone.
                own = set(GAME_PACKAGES if path.match("api/match.py") else path.parts)
                assert set(inner) & set(GAME_PACKAGES) <= own, path
        compared = [
            n for node in ast.walk(tree) if isinstance(node, ast.Compare) for n in ast.walk(node)
        ]
        names = [n for n in compared if isinstance(n, ast.Constant) and n.value in NAMES]
        assert layer == "games" or not names, path


def test_no_import_circles():
    """Imports inside functions and for type checkers count too."""
    paths = {path: path.relative_to(ROOT).with_suffix("").parts for path in PACKAGE.rglob("*.py")}
    modules = {tuple(p for p in parts if p != "__init__"): path for path, parts in paths.items()}
    needs = {}
    for module, path in modules.items():
        named = map(tuple, imports(ast.parse(path.read_text("utf-8"))))
        needs[module] = {name if name in modules else name[:-1] for name in named} & modules.keys()
    assert len(list(TopologicalSorter(needs).static_order())) == len(modules)


def test_checking_a_hand_loads_no_rich_and_no_other_game():
    program = (
        "import sys; from ladder_cli.commands.main import run;"
        "run('validate-hand --json --head 5 --starter 3 AS 3S 3C 4H 5D'.split());"
        "print(*sys.modules, file=sys.stderr)"
    )
    loaded = sh(f"'{sys.executable}' -", program).err.split()
    assert "ladder_cli.games.broken_ladder.referee" in loaded
    assert not [
        name
        for name in loaded
        if name.startswith(
            (
                "rich",
                "prompt_toolkit",
                "python_calamine",
                "charset_normalizer",
                "webencodings",
                "filelock",
                "ladder_cli.games.ladders",
                "ladder_cli.match",
            )
        )
    ]


def test_mypy_refuses_a_wrong_move_key_or_scope(tmp_path):
    mistakes = ["round.play(3.14)", 'entry.result["haed"]', 'round.game.fields_in("plyer")']
    lines = [
        "from ladder_cli.engine.round import Round",
        "from ladder_cli.match.log import Entry",
        "def use(round: Round, entry: Entry) -> None:",
        *(f"    {mistake}" for mistake in mistakes),
    ]
    (tmp_path / "use.py").write_text("\n".join(lines))
    run = sh(f"cd '{ROOT}'; mypy '{tmp_path}/use.py'", status=1)
    assert re.findall(r"use.py:(\d+): error", run.out) == ["4", "5", "6"]
