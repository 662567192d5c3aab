"""The manual's commands and examples run, and its links lead somewhere."""

import glob
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from studio.cli import studio
from studio.formats import read_puzzle, write_puzzle
from studio.puzzle import parse_grid
from studio.puzzle.clue_edits import set_clue
from studio.support.locations import DATA

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(*languages):
    for page in PAGES:
        for language, text in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S):
            if language in languages:
                yield page.name, text


def commands():
    for page, text in blocks("sh", "console"):
        for line in re.findall(r"^(?:\$ )?crossword-studio (.+)", text.replace("\\\n", ""), re.M):
            yield page, shlex.split(line, comments=True)


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    """The files that the manual supposes its reader to have."""
    monkeypatch.chdir(tmp_path)
    Path("archive").mkdir()
    clued = read_puzzle(DATA / "samples" / "themed-american.ipuz")
    for name in ("puzzle.ipuz", "monday.puz", "archive/monday.puz", "archive/tuesday.puz", "corner.ipuz"):
        write_puzzle(clued, name)
    write_puzzle(parse_grid("... ... ..."), "draft.ipuz")
    unsolved = parse_grid("....")
    write_puzzle(set_clue(unsolved, unsolved.entries[0], "Initially babies are naked"), "unsolved.ipuz")
    Path("corner.grid").write_text(next(blocks("grid"))[1])
    Path("structure.txt").write_text("___\n_##\n_##\n")
    Path("mine.dict").write_text("".join(f"{word};50\n" for word in ["COW", "ARE", "BED", "CAB", "ORE", "WED"]))


@pytest.mark.parametrize(("page", "arguments"), list(commands()))
def test_a_command_runs(readers_files, page, arguments):
    arguments = [name for argument in arguments for name in glob.glob(argument) or [argument]]  # noqa: PTH207
    stop_early = ["--first"] * (arguments[0] == "design")
    result = CliRunner().invoke(studio, arguments + stop_early, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr


# A panel's example needs a window around it.
@pytest.mark.parametrize(
    ("page", "code"), [block for block in blocks("python") if "PANEL" not in block[1]], ids=lambda text: text[:20]
)
def test_an_example_runs(readers_files, page, code):
    exec(compile(code, page, "exec"), {})


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
