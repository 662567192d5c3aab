"""Times every feature at the command line and through the API, at the usual size and at ten times it, cold and warm.

    python -m tests.benchmarks.everywhere [PART OF A FEATURE'S NAME]

It prints a Markdown table, in seconds. A command is timed as a whole process: cold with no word list in the cache, then
warm. A call is timed in a new process: cold as the first, with its imports and loading, then warm as the second.
"""

import itertools
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from studio.formats import read_puzzle, write_puzzle
from studio.puzzle.clue_lines import entry_lines
from studio.puzzle.templates import templates
from studio.words import load_word_list
from tests.formats.samples import clued

ROOT = Path(__file__).resolve().parents[2]
LARGE_LIST = 3_000_000

CALLER = """
import sys, time
from functools import cache
from importlib import import_module

class Lazy:
    def __getattr__(self, name):
        return import_module("studio." + name.replace("__", "."))

s = Lazy()
read = cache(lambda name: s.formats.read_puzzle(name))
listed = cache(lambda name=None: s.words.load_word_list(name).at_least(50))
for _ in range(2):
    started = time.perf_counter()
    eval(sys.argv[1])
    print(time.perf_counter() - started)
"""


class Feature(NamedTuple):
    name: str
    command: str
    call: str
    usual: dict
    large: dict
    """What to put in the command and the call."""


GRIDS = {"grid": "15.ipuz"}, {"grid": "50.ipuz"}
CLUED = {"grid": "clued15"}, {"grid": "clued50"}
LISTS = {"path": "usual.dict"}, {"path": "large.dict"}


def exporting(name, kind, suffix):
    command = f"convert {{grid}}.ipuz out.{suffix} --to {kind}"
    call = f"s.workflows__export.export(read('{{grid}}.ipuz'), 'out.{suffix}', '{kind}', s.workflows__export.Options())"
    return Feature(name, command, call, *CLUED)


def converting(name, suffix):
    call = f"s.formats.write_puzzle(s.formats.read_puzzle('{{grid}}.{suffix}'), 'out.{suffix}')"
    return Feature(f"Read and write {name}", f"convert {{grid}}.{suffix} out.{suffix}", call, *CLUED)


def searching(name, flag, mode, query):
    call = f"s.words.search(listed('{{path}}'), {query!r}, s.words.Mode.{mode}, 1000)"
    return Feature(f"Search by {name}", f"words {flag} -n 1000 {shlex.quote(query)} {{path}}", call, *LISTS)


FEATURES = [
    Feature("First fill", "fill {grid} -n 1", "s.fill.fill(read('{grid}'), listed()).rows", *GRIDS),
    Feature(
        "First fill, own list",
        "fill 15.ipuz {path} -n 1",
        "s.fill.fill(read('15.ipuz'), listed('{path}')).rows",
        *LISTS,
    ),
    Feature(
        "Many fills",
        "fill 15.ipuz -n {count}",
        "s.fill.fill(read('15.ipuz'), listed(), s.fill.FillOptions(s.fill.Goal.ALL, max_fills={count}))",
        {"count": 100_000},
        {"count": 1_000_000},
    ),
    Feature(
        "First step of the best fill",
        "fill {grid} --best -n 1",
        "s.fill.fill(read('{grid}'), listed(), s.fill.FillOptions(s.fill.Goal.BEST, max_fills=1)).rows",
        *GRIDS,
    ),
    Feature("Forecast", "forecast {grid}", "s.fill.forecast(read('{grid}'), listed())", *GRIDS),
    Feature(
        "Matches, or candidates",
        "info {grid}",
        "s.fill.Guide(read('{grid}'), listed()).candidates(read('{grid}').entries[0], 1000)",
        *GRIDS,
    ),
    Feature(
        "Design a themeless",
        "design --size {side} --first --time-limit 60",
        "next(s.fill__design.designs(s.fill__design.Brief(s.puzzle.Puzzle.blank({side}, {side})),"
        " listed(), seconds=60))",
        {"side": 15},
        {"side": 50},
    ),
    Feature("Read a list", "validate-dict {path}", "s.words.load_word_list('{path}')", *LISTS),
    searching("pattern", "", "PATTERN", "*E*A*T*"),
    searching("anagram", "-a", "ANAGRAM", "LISTEN??"),
    searching("regex", "-r", "REGEX", r"^(.).*\1$"),
    Feature(
        "Check grid and clues",
        "",
        "s.workflows__checks.review(edited := read('{grid}.ipuz').with_cells({{}}), listed()),"
        " s.puzzle__clue_checks.check_clues(edited)",
        *CLUED,
    ),
    converting("ipuz", "ipuz"),
    converting(".puz", "puz"),
    converting("JPZ", "jpz"),
    converting("xd", "xd"),
    exporting("PNG", "png", "png"),
    exporting("SVG", "svg", "svg"),
    exporting("PDF", "pdf", "pdf"),
    exporting("Manuscript", "manuscript", "pdf"),
    exporting("Web page", "html", "html"),
    Feature(
        "Solve 3 or 30 cryptic clues",
        "clue --batch {path}",
        "[s.cryptic.solve(line) for line in open('{path}')]",
        {"path": "3.txt"},
        {"path": "30.txt"},
    ),
]


def clued_puzzle(side):
    """Random letters, a block in every seven squares, and clues of two to six random words."""
    chance = random.Random(side)

    def letters(count):
        return "".join(chance.choices("etaoinshrdlu", k=count))

    rows = ("".join("#" if (2 * row + col) % 7 == 0 else letters(1) for col in range(side)) for row in range(side))
    clues = (" ".join(letters(chance.randint(2, 8)) for _ in range(chance.randint(2, 6))) for _ in itertools.count())
    return clued(" ".join(rows), clues)


def write_lists(folder):
    """The built-in list as text, and the same with pairs of its words added."""
    chance, words = random.Random(0), dict(load_word_list().items())
    short = [word for word in words if len(word) <= 8]
    for name, size in (("usual.dict", 0), ("large.dict", LARGE_LIST)):
        while len(words) < size:
            words[chance.choice(short) + chance.choice(short)] = 50
        (folder / name).write_text("".join(f"{word};{score}\n" for word, score in words.items()))


def write_inputs(folder):
    for side in (15, 50):
        write_puzzle(templates(side, side, seed=9)[1].puzzle, folder / f"{side}.ipuz")
        for suffix in ("ipuz", "puz", "jpz", "xd"):
            write_puzzle(clued_puzzle(side), folder / f"clued{side}.{suffix}")
    clues = [line.printed for line in entry_lines(read_puzzle(ROOT / "data/samples/british-cryptic.ipuz")).values()]
    for count in (3, 30):
        (folder / f"{count}.txt").write_text("\n".join(itertools.islice(itertools.cycle(clues), count)))
    write_lists(folder)


class Runner:
    def __init__(self, folder):
        self._folder = folder
        homes = {"CROSSWORD_STUDIO_CACHE": folder / "cache", "CROSSWORD_STUDIO_HOME": folder / "home"}
        # Bytecode is kept, as it is for an installed package.
        python = {"PYTHONPATH": ROOT, "PYTHONDONTWRITEBYTECODE": ""}
        self._environment = os.environ | {name: str(value) for name, value in (homes | python).items()}

    def _python(self, *arguments, stdout):
        options = {"cwd": self._folder, "env": self._environment, "stderr": subprocess.PIPE, "text": True}
        result = subprocess.run([sys.executable, *arguments], stdout=stdout, **options)
        if result.returncode:
            sys.exit(f"{arguments[-1]} failed: {result.stderr}")
        return result.stdout

    def compile_bytecode(self):
        self._python("-m", "compileall", "-q", ROOT / "studio", stdout=subprocess.DEVNULL)

    def _forget_lists(self):
        shutil.rmtree(self._folder / "cache" / "words", ignore_errors=True)

    def command_once(self, command):
        started = time.perf_counter()
        self._python(ROOT / "main.py", *shlex.split(command), stdout=subprocess.DEVNULL)
        return time.perf_counter() - started

    def command(self, command):
        self._forget_lists()
        return [self.command_once(command) for _ in range(2)] if command else []

    def call(self, call):
        self._forget_lists()
        return map(float, self._python("-c", CALLER, call, stdout=subprocess.PIPE).split())


def shown(times):
    return ", ".join(f"{seconds:.{1 if seconds >= 1 else 2 if seconds >= 0.1 else 3}f}" for seconds in times)


def main():
    features = [feature for feature in FEATURES if " ".join(sys.argv[1:]).lower() in feature.name.lower()]
    with tempfile.TemporaryDirectory() as name:
        write_inputs(folder := Path(name))
        runner = Runner(folder)
        runner.compile_bytecode()
        print(f"The very first fill: {runner.command_once('fill 15.ipuz -n 1'):.1f} s")
        if any("clue " in feature.command for feature in features):
            print(f"The very first cryptic clues: {runner.command_once('clue --batch 3.txt'):.1f} s")
        print("| Feature | Command | Ten times | Call | Ten times |\n| --- | --- | --- | --- | --- |")
        for feature in features:
            sizes = feature.usual, feature.large
            times = [runner.command(feature.command.format(**size)) for size in sizes]
            times += [runner.call(feature.call.format(**size)) for size in sizes]
            print(f"| {feature.name} | {' | '.join(map(shown, times))} |", flush=True)


if __name__ == "__main__":
    main()
