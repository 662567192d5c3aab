import pytest
from click.testing import CliRunner

from studio.cli import studio
from studio.words import Library


def run(*arguments):
    return CliRunner().invoke(studio, list(map(str, arguments)))


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "mine.dict").write_text("CAT;10\nACT;60\nCOT;20\n")
    return path


def test_words_searches_a_file_with_no_floor(path):
    assert run("words", "c?t", path).stdout == "COT;20\nCAT;10\n"
    assert run("words", "--anagram", "tac", path, "--min-score", 11).stdout == "ACT;60\n"
    assert "ACT;60\n    act (" in run("words", "--regex", "^a", path, "--define").stdout
    assert run("words", "c[", path).exit_code == 2


def test_words_respects_the_users_edits():
    assert "OCEAN;" in run("words", "OCEA?").stdout
    Library().ban("OCEAN")
    assert "OCEAN;" not in run("words", "OCEA?").stdout


def test_validate_dict(path):
    assert run("validate-dict", path).stdout.startswith("Dictionary is valid.\n3 words")
    path.write_text("CAT;10\nR2D2;5\n")
    assert run("validate-dict", path).stdout.startswith("Found 1 issue:\n  has digits: 1\n    line 2: 'R2D2'")
    assert run("validate-dict", path.with_name("missing")).exit_code == 2
