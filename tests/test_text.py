"""Text is read in the encoding that it has, or refused. A guess is never saved over it."""

import gzip
import json
import subprocess
from pathlib import Path

import pytest
from support import ENV, NIGHT_TOTALS, ladder, read

import ladder_cli
from ladder_cli import InputError
from ladder_cli.storage.text import decode

REFUSAL = "this is not text in UTF-8 or marked UTF-16. Save it as UTF-8."
BATCH = "validate-hand --head 5 --starter 3 --batch -"
HAND = "AS 3S 3C 4H 5D\n"


@pytest.mark.parametrize("name", ["n.json", "n.txt"])
@pytest.mark.parametrize(("encoding", "player"), [("cp1251", "Аня"), ("cp1252", "Zoë")])
def test_a_night_in_a_code_page_is_refused_and_left_as_it_is(name, encoding, player):
    saved = f'{{\n"rounds": [],\n"players": ["Bo", "{player}"]\n}}\n'.encode(encoding)
    Path(name).write_bytes(saved)
    for line in (f"record {name} --points Bo=160", f"score {name}"):
        assert f"{name}, line 3: {REFUSAL}" in ladder(line, status=2).err
    assert Path(name).read_bytes() == saved


def test_a_file_of_games_with_bad_bytes_in_its_last_is_not_saved_short():
    saved = ladder("deal --count 2 && ladder deal --players Bo,Zoë").out.encode("cp1252")
    Path("g.json").write_bytes(saved)
    assert f"line 3: {REFUSAL}" in ladder("play g.json --bots greedy", status=2).err
    assert Path("g.json").read_bytes() == saved
    assert len(ladder("score g.json --json", status=2).lines) >= 2


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
@pytest.mark.parametrize("name", ["night.json", "night.csv"])
def test_wide_text_with_no_utf_16_mark_is_refused(name, encoding):
    Path(name).write_bytes(Path(name).read_text("utf-8").encode(encoding))
    with pytest.raises(InputError, match=r"not text in .*marked UTF-16.*Save it as UTF-8"):
        ladder_cli.load(name)


@pytest.mark.parametrize("last", ["AS", "Zoë"])
def test_no_line_of_an_unmarked_utf_16_batch_is_answered(last):
    run = ladder(BATCH, (HAND + last).encode("utf-16-le"), status=2)
    assert (run.out, f"line 1: {REFUSAL}" in run.err) == ("", True)


@pytest.mark.parametrize("before", [0, 2, 5000])
def test_a_batch_is_answered_up_to_its_bad_bytes(before):
    run = ladder(BATCH, f"{HAND * before}Zoë\n{HAND}".encode("cp1252"), status=2)
    assert [line["valid"] for line in run.lines] == [True] * before
    assert f"stdin, line {before + 1}: {REFUSAL}" in run.err


def test_piped_answers_are_kept_up_to_their_bad_bytes():
    ladder("record n.json --players Ann,Bo")
    piped = "160 54\nrename Bo Zoë\n31 340\n".encode("cp1252")
    assert f"line 2: {REFUSAL}" in ladder("record n.json", piped, status=2).err
    assert read("n.json")["rounds"] == [{"scores": {"Ann": 160, "Bo": 54}}]


def test_a_very_short_first_line_is_answered_at_once():
    command = ["timeout", "20", "ladder", *BATCH.split()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENV) as batch:
        batch.stdin.write(b"K\n")
        batch.stdin.flush()
        assert json.loads(batch.stdout.readline())["line"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_may_arrive_a_byte_at_a_time(encoding):
    data = "Zoë\r\n🂡\r".encode(encoding)
    assert "".join(decode(bytes([byte]) for byte in data)) == "Zoë\n🂡\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_text_that_stops_within_a_character_is_refused(encoding):
    with pytest.raises(InputError, match="line 2: this is not text"):
        list(decode(["Ann\rZoë".encode(encoding)[:-1]]))


def test_a_compressed_log_is_called_so():
    assert "is compressed" in ladder("score", gzip.compress(b"{}"), status=2).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_piped_sheet_is_told_from_a_log_and_a_guess_is_noted(encoding):
    run = ladder("score --json", Path("night.csv").read_text("utf-8").encode(encoding))
    assert run.json["totals"] == NIGHT_TOTALS
    assert ("read as Windows-1252" in run.err) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [("utf-8", "André,Cy 160,−530 31,340"), ("cp1252", "Özgür,Zoë 160,54")],
)
def test_a_short_sheet_keeps_its_names_however_odd_they_look(encoding, lines):
    Path("s.csv").write_bytes(f"{lines} ".replace(" ", "\r\n").encode(encoding))
    assert ",".join(ladder_cli.load("s.csv").players) == lines.split()[0]


def test_a_sheet_that_is_marked_as_utf_8_and_is_not_is_refused():
    assert "Save it as UTF-8" in ladder("score", b"\xef\xbb\xbfAnn,Zo\xeb\n160,54\n", 2).err
