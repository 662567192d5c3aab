"""Small puzzles and files for the tests of formats and exports."""

from dataclasses import replace

from studio.puzzle import VOID, Cell, Symmetry, Version, parse_grid
from studio.puzzle import clue_edits as edits
from studio.puzzle.clue_lines import clue_lists


def clued(grid="CAT ARE BET", clues=()):
    """Every entry has a clue: those given, in order, and then one that spells its place."""
    puzzle, clues = parse_grid(grid), iter(clues)
    for entry in puzzle.entries:
        puzzle = edits.set_clue(puzzle, entry, next(clues, f"{entry.direction.value} clue no. {entry.number}"))
    return replace(puzzle, title="Small Fry", author="A. Setter", copyright="© Nobody", notes="First line\nSecond")


def with_everything():
    puzzle = clued("ATTIC S#R#L SLICE E#C#A TOKEN", ["Loft in <i>Flowers</i> — “up” & <away>", "Like 1-Across"])
    changes = {
        (0, 0): {"text": "AT", "circled": True},
        (0, 1): {"also_right": ("D",), "shade": "#FFEEAA"},
        (0, 3): {"given": "I", "marks": (("TR", "x"),), "filled": True, "allowed": "AEI"},
        (2, 1): {"bar_right": True},
        (4, 1): {"text": "", "wild": True},
        (4, 3): {"text": "", "priority": 0},
    }
    puzzle = puzzle.with_cells({at: puzzle[at]._replace(**fields) for at, fields in changes.items()} | {(1, 1): VOID})
    first, second = puzzle.entries[-2:]
    puzzle = edits.set_enumeration(edits.link_entries(puzzle, first, [second]), first, "5,5")
    return replace(puzzle, symmetry=Symmetry.MIRROR, versions=(Version("Early", ((Cell(text="A"), Cell(wild=True)),)),))


def listed(puzzle):
    return [(line.heading, line.label, line.printed) for lines in clue_lists(puzzle).values() for line in lines]


def ipuz_document(**fields):
    return {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "dimensions": {"width": 3, "height": 2},
        "puzzle": [[1, 2, 3], [4, 0, 0]],
        "solution": [["C", "A", "T"], ["O", "N", "O"]],
        "clues": {"Across": [[1, "Mouser"], [4, "Yoko"]], "Down": [[1, "Firm"], [2, "Article"], [3, "Toward"]]},
    } | fields


def jpz_document(words='<word id="1" x="1-3" y="1"/>', namespace="", clue="Mouser", kind="crossword"):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<crossword-compiler{namespace}><rectangular-puzzle{namespace}><metadata><title>Pets</title></metadata><{kind}>
<grid width="3" height="1"><cell x="1" y="1" solution="C" number="1"/><cell x="2" y="1" solution="A"/>
<cell x="3" y="1" solution="T"/></grid>{words}
<clues><title><b>Across</b></title><clue word="1" number="1" format="3">{clue}</clue></clues>
</{kind}></rectangular-puzzle></crossword-compiler>"""
