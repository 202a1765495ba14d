import shlex
import shutil
from pathlib import Path

import pytest
from support import ROOT, ladder, read, sh, terminal, write


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("ladder r", "record replay rules"),
        ("ladder deal -g l", "ladders ladders-up"),
        ("ladder rules b", "broken-ladder"),
        ("ladder deal --re", "--reveal"),
        ("ladder deal --rule r", "rounds= relaxed="),
        ("ladder deal -g ladders --rule ace=", "ace=high ace=both"),
        ("ladder deal --game=ladders --rule=ga", "--rule=gaps="),
        ("ladder simulate --bots expert,g", "expert,greedy"),
        ("ladder play night.json --bots Bo=e", "Bo=expert"),
        ("ladder replay night.json --as ", "Ann Bo Zoë"),
        ("ladder record night.json --hand 'z", "Zoë="),
    ],
)
def test_what_is_offered(line, offers):
    assert ladder(f"__complete {shlex.quote(line)}").out.split() == offers.split()


@pytest.mark.parametrize("command", ["score", "replay"])
def test_the_formats_offered_are_those_that_a_command_takes(command):
    offered = ladder(f"__complete 'ladder {command} --format '").out.split()
    refusal = ladder(f"{command} night.json --format zzz", status=2).err
    assert f"Choose from: {', '.join(offered)}." in " ".join(refusal.split())


def test_files_are_left_to_the_shell():
    assert ladder("__complete 'ladder score ni'", status=1).out == ""


SHELLS = {
    "bash": ("bash --norc -i", "source {}/ladder.bash"),
    "zsh": ("zsh -f", "autoload -U compinit; compinit -u -D; source {}/_ladder"),
    "fish": ("fish --no-config", "source {}/ladder.fish"),
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_in_a_real_shell(shell, folder):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    start, load = SHELLS[shell]
    write("odd.json", {"players": ["Ann [host]", "Bo"]})
    with terminal(start, HOME=str(folder), TERM="dumb" if shell == "fish" else "xterm") as child:
        for line in (
            load.format(shlex.quote(str(ROOT / "completions"))),
            "ladder dea\t--seed 1 -g ladders --rule ac\tb\t-o g.json",
            "ladder record odd.js\t--points An\t7",
        ):
            child.sendline(line)
        child.expect("Saved odd.json")
    assert '"ace":"both"' in Path("g.json").read_text()
    assert ladder("score odd.json --json").json["totals"]["Ann [host]"] == 7


every_bash = pytest.mark.parametrize(
    "start", ["", "enable -n compopt; "], ids=["bash", "with no compopt"]
)


@every_bash
def test_bash_takes_the_printed_script_and_completes_a_file(start, folder):
    write("n.json", {"players": ["Ann", "Bo", "Cy"]})
    with terminal("bash --norc -i", HOME=str(folder)) as child:
        child.sendline(f'{start}eval "$(ladder completion bash)"')
        child.sendline("ladder record n.js\t --leave B\t")
        child.expect("Saved n.json")
        assert "not found" not in child.before
    assert read("n.json")["players"] == ["Ann", "Cy"]


@every_bash
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("'Mary \t", "Mary Ann"),
        ('"Mary \t', "Mary Ann"),
        ("Mary\\ \t", "Mary Ann"),
        ('"Mary "A\t', "Mary Ann"),
        ("'O\t", "O'Neil"),
        ("\"O'\t", "O'Neil"),
        ("O\t", "O'Neil"),
        ('"Z\t', 'Zoë "$5!" Li'),
        ("Z\t", 'Zoë "$5!" Li'),
    ],
)
def test_bash_completes_a_name_inside_any_quotes(start, typed, name, folder):
    write("n.json", {"players": ["Mary Ann", "O'Neil", 'Zoë "$5!" Li', "Bo"]})
    ladder("completion bash > ladder.bash")
    with terminal("bash --norc -i", HOME=str(folder), LC_ALL="C.UTF-8") as child:
        child.sendline(f"{start}source ./ladder.bash")
        child.sendline(f"ladder record n.json --leave {typed}")
        child.expect("Saved n.json")
        assert "not found" not in child.before
    assert name not in read("n.json")["players"]


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
@pytest.mark.parametrize("typed", ["expert,g", "expert,random,g", "gr", "'expert,g"])
def test_powershell_completes_after_a_comma(typed):
    script = f"""ladder completion powershell | Out-String | Invoke-Expression
    $line = "ladder simulate --bots {typed}"
    $found = TabExpansion2 $line $line.Length
    $line.Substring(0, $found.ReplacementIndex) + $found.CompletionMatches[0].CompletionText"""
    Path("tab.ps1").write_text(script)
    line = sh("pwsh -NoProfile -File tab.ps1", POWERSHELL_TELEMETRY_OPTOUT="1").out
    assert shlex.split(line)[-1] == typed.strip("'").rpartition("g")[0] + "greedy"
