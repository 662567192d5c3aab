"""A long search's fills and standing, in one SQLite file that is whole whenever the program dies."""

import hashlib
import io
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from studio.fill.fills import Fills
from studio.fill.pieces import WHOLE, Piece, Standing
from studio.fill.problem import Problem
from studio.support.errors import InputError
from studio.words import WordList
from studio.words.packed import pack, unpack

_APPLICATION = int.from_bytes(b"CSck", "big")
_VERSION = 1


def _identity(problem: Problem, words: WordList) -> dict[str, str]:
    """All that decides which fills there are. Threads, seed and time limit do not."""
    arrays = (problem.template.symbols, problem.lengths, problem.position_cells, problem.position_masks)
    options = problem.options
    return {
        "grid": hashlib.sha256(json.dumps([array.tolist() for array in arrays]).encode()).hexdigest(),
        "word list or score floor": words.fingerprint,
        "set of options": json.dumps([options.shared_substring, options.symmetry_break, options.max_fills]),
    }


class Checkpoint:
    """Opens the file or makes it, and keeps other programs out of it until it is closed."""

    def __init__(self, path: Path, problem: Problem, words: WordList, keep_as: str = "") -> None:
        """`keep_as` names a list that may change under the search, as the built-in one does in an upgrade."""
        self._path = path
        self._problem = problem
        self.words = words
        """What to search with: the copy that the file keeps under that name, if it has one."""
        with self._explaining():
            self._database = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            self._claim(keep_as and f"words: {keep_as}")
        except InputError:
            self.close()
            raise

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, json.JSONDecodeError, BadZipFile) as error:
            cause = "another search is using it" if "locked" in str(error) else error
            raise InputError(f"can't be used as a checkpoint ({cause})", self._path) from error

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explaining(), self._database:
            self._database.execute("BEGIN EXCLUSIVE")
            yield

    def _claim(self, copy_name: str) -> None:
        execute = self._database.execute
        with self._explaining():
            execute("PRAGMA locking_mode = EXCLUSIVE")
        with self._transaction():
            if not execute("SELECT 1 FROM sqlite_master").fetchone():
                execute(f"PRAGMA application_id = {_APPLICATION}")
                execute(f"PRAGMA user_version = {_VERSION}")
                execute("CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT)")
                execute("CREATE TABLE fills (count INTEGER, cells BLOB)")
                self._set("identity", _identity(self._problem, self.words))
                if copy_name:
                    pack(self.words, copy := io.BytesIO())
                    execute("INSERT INTO facts VALUES (?, ?)", (copy_name, copy.getvalue()))
                self._set("standing", Standing([WHOLE]))
            if execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                raise InputError("is not a checkpoint", self._path)
            if execute("PRAGMA user_version").fetchone()[0] != _VERSION:
                raise InputError("is a checkpoint from a newer Crossword Studio", self._path)
            if kept := execute("SELECT value FROM facts WHERE name = ?", (copy_name,)).fetchone():
                self.words = unpack(io.BytesIO(kept[0]))
            saved, identity = self.get("identity"), _identity(self._problem, self.words)
            if differing := [name for name, value in identity.items() if saved[name] != value]:
                raise InputError(f"is a checkpoint for another {' and '.join(differing)}", self._path)

    def get(self, name: str) -> Any:
        with self._explaining():
            row = self._database.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
            return row and json.loads(row[0])

    def _set(self, name: str, value: object) -> None:
        self._database.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))

    def note(self, name: str, value: object) -> None:
        """Keep a fact of the caller's own for `get`."""
        with self._transaction():
            self._set(name, value)

    def standing(self) -> Standing | None:
        """Where the search had got to, or None if it has not begun."""
        pieces, fills, focus = self.get("standing")
        pieces = [Piece(tuple(map(tuple, restrictions)), share) for restrictions, share in pieces]
        standing = Standing(pieces, fills, focus and tuple(focus))
        return None if standing == Standing([WHOLE]) else standing

    def saved_fills(self) -> Iterator[Fills]:
        with self._explaining():
            for count, cells in self._database.execute("SELECT count, cells FROM fills ORDER BY rowid"):
                yield Fills(self._problem.template, np.frombuffer(cells, np.uint8).reshape(count, len(cells) // count))

    def save(self, batches: Sequence[Fills], standing: Standing) -> None:
        """Add the fills found since the last save, together with the standing that they led to."""
        with self._transaction():
            rows = ((len(fills), fills.cells.tobytes()) for fills in batches if len(fills))
            self._database.executemany("INSERT INTO fills VALUES (?, ?)", rows)
            self._set("standing", standing)

    def close(self) -> None:
        self._database.close()
