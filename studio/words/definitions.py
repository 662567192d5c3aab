"""Definitions from WordNet. They are stored in a zip file, a member for each first two letters, and read on demand."""

import functools
import itertools
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from studio.support.files import replacing
from studio.support.locations import DATA
from studio.words.spelling import grid_form

_FILE = DATA / "words" / "definitions.zip"


class Definition(NamedTuple):
    headword: str
    """As a dictionary writes it: `eat` for ATE, `ice cream` for ICECREAM."""
    part_of_speech: str
    text: str


def define(word: str) -> list[Definition]:
    """The main senses of a word, and of the words it is a form of, with names last. Empty if there are none."""
    rows = _rows(grid_form(word))
    inherited = [sense for row in rows if len(row) == 1 for sense in _rows(row[0])]
    found = dict.fromkeys(Definition(*row) for row in (*rows, *inherited) if len(row) > 1)
    return sorted(found, key=lambda definition: not definition.headword.islower())


def _rows(word: str) -> list[list[str]]:
    return _shelf(word[:2]).get(word, [])


@functools.cache
def _archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(_FILE)


@functools.lru_cache(maxsize=128)
def _shelf(prefix: str) -> dict[str, list[list[str]]]:
    rows = defaultdict(list)
    if prefix in _archive().namelist():
        for line in _archive().read(prefix).decode().splitlines():
            word, *row = line.split("\t")
            rows[word].append(row)
    return rows


def save_definitions(rows: Iterable[tuple[str, ...]]) -> None:
    """Each row, in alphabetical order, is a word and either the fields of a Definition or a base form."""
    with replacing(_FILE) as file, zipfile.ZipFile(file, "w") as archive:
        for prefix, shelf in itertools.groupby(rows, key=lambda row: row[0][:2]):
            archive.writestr(zipfile.ZipInfo(prefix), "\n".join(map("\t".join, shelf)), zipfile.ZIP_DEFLATED, 9)
