import json

import pytest
from click.testing import CliRunner

from studio.cli import studio

CLUE = "Initially babies are naked (4)"


def run(*arguments, **options):
    return CliRunner().invoke(studio, ["clue", *map(str, arguments)], **options)


def test_prints_ranked_answers():
    lines = run(CLUE, "-n", 3).stdout.splitlines()
    assert len(lines) == 3
    assert "BARE" in lines[0] and "“naked”" in lines[0]


def test_json_has_ten_answers_with_trees():
    result = json.loads(run("--json", CLUE).stdout)
    assert (result["clue"], len(result["answers"])) == (CLUE, 10)
    best = result["answers"][0]
    assert {"answer", "score", "explanation", "tree"} <= set(best)
    assert best["tree"]["children"][0]["words"] == {"text": "naked", "start": 21, "end": 26}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_batch_goes_on_past_a_bad_line(tmp_path, encoding):
    lines = [CLUE, "No length here", "Tree’s remains (3)"]
    path = tmp_path / "clues.txt"
    path.write_bytes("\r\n\r\n".join(lines).encode(encoding))
    result = run("--batch", path, "--json")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, [row["clue"] for row in rows]) == (0, lines)
    assert [row["answers"][0]["answer"] for row in rows[::2]] == ["BARE", "ASH"]
    assert rows[1]["answers"] == [] and "how long" in rows[1]["error"]


def test_a_batch_can_come_from_standard_input():
    assert "BARE" in run("--batch", "-", input=CLUE).stdout


def test_a_batch_cannot_send_control_characters_to_the_terminal():
    output = run("--batch", "-", input="Initially\a babies are naked (4)\nTree remains (3) a\a!").stdout
    assert "Initially? babies" in output and "Can't be read" in output and "\a" not in output


def test_a_long_batch_keeps_its_order():
    clues = [CLUE, "Tree remains (3)", "x"] * 7
    rows = [json.loads(line) for line in run("--batch", "-", "--json", input="\n".join(clues)).stdout.splitlines()]
    assert [row["answers"] and row["answers"][0]["answer"] for row in rows] == ["BARE", "ASH", []] * 7


def test_an_empty_batch_says_so():
    result = run("--batch", "-", input="\n\n")
    assert result.exit_code == 2 and "holds no clues" in result.stderr


def test_check_and_ideas():
    assert "enumeration should be (4)" in run("--check", "bare", "Initially babies are naked (5)").stdout
    assert json.loads(run("--check", "bare", "--json", CLUE).stdout)["problems"] == []
    assert "CAR + PET" in run("--ideas", "carpet").stdout
    assert "charade" in {idea["device"] for idea in json.loads(run("--ideas", "--json", "carpet").stdout)["ideas"]}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["Babies are naked"], "how long"), ([], "either a clue"), (["--batch", "missing.txt"], "can't be read")],
)
def test_bad_input_is_named(arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 2 and cause in result.stderr
