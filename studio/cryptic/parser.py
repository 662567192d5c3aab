"""The Python side of the kernels: puts a clue on the desk, and runs them on it."""

import string
from collections.abc import Hashable
from itertools import accumulate

import numpy as np

from studio.cryptic.bench import Workshop
from studio.cryptic.clue import MAX_LETTERS, Clue
from studio.cryptic.kernels.evidence import ROLES_AT, weigh
from studio.cryptic.kernels.layout import (
    DESK,
    FIRST_PIECE,
    LIKELY_CUE,
    LONGEST_ENTRY,
    LONGEST_PHRASE,
    MEANING_STEP,
    NODE,
)
from studio.cryptic.kernels.pieces import file_pieces, find_cues_and_synonyms
from studio.cryptic.kernels.shortlist import TOTAL, cover, scan
from studio.cryptic.roles import Roles
from studio.cryptic.stock import Piece, Stock
from studio.cryptic.tables import Tables, encode, is_common

_LETTER_BITS = 31  # Of a capital's code.
_CLUES_KEPT, _MOST_NODES_KEPT = 64, 4000


def _as_nodes(pieces: list[Piece]) -> tuple[np.ndarray, np.ndarray]:
    """The pieces' records and letters."""
    nodes = np.zeros(len(pieces), NODE)
    if not pieces:
        return nodes, np.zeros((0, 0), np.uint8)
    columns = dict(zip(Piece._fields, zip(*pieces, strict=True), strict=True))
    texts = np.array(columns["letters"], "S").view(np.uint8).reshape(len(pieces), -1) & _LETTER_BITS
    nodes["length"] = np.count_nonzero(texts, axis=1)
    nodes["start"], nodes["end"] = zip(*columns["span"], strict=True)
    for name in columns.keys() & (NODE.names or ()):
        nodes[name] = columns[name]
    return nodes, texts


class Parser:
    """Works on one clue at a time, on one thread at a time."""

    def __init__(self, tables: Tables, discount: float = 0.0) -> None:
        self.tables, self.roles = tables, Roles(tables)
        self._desks = np.zeros(1, DESK)
        self.desk = {name: self._desks[name][0] for name in DESK.names or () if DESK[name].shape}
        self._desks["discount"], self._desks["role_count"] = discount, len(self.roles.numbers)
        self._recent: dict[Hashable, tuple[np.ndarray, np.ndarray]] = {}
        self._respelling = [role for role, device in self.roles.devices.items() if device.respells]

    def read(self, clue: Clue, answer: str = "", thorough: bool = False) -> None:
        """List the clue's pieces. Given the answer, skip those that can't be part of it.

        A `thorough` reading keeps unlikelier pieces, for mining to learn from.
        """
        self._clue, slack, alphabet = clue, 3.0 if thorough else 1.5, answer or string.ascii_uppercase
        self._desks["slack"] = slack
        self._put_words(clue)
        self._put_meanings(clue)
        scores = self._put_roles(clue)
        foreign = ~sum(1 << (ord(letter) & _LETTER_BITS) for letter in set(alphabet))
        synonyms = self._put_synonyms(foreign)
        # A clue is often read again with more letters known, which changes none of its pieces.
        key = clue.words, len(clue.pattern), clue.down, answer, thorough
        if not (made := self._recent.pop(key, None)):
            stock = Stock(clue, self.tables, scores, synonyms, self.desk["literals"].tolist())
            Workshop(stock, self.roles, self.desk, slack, alphabet).make_pieces()
            made = _as_nodes(stock.added)
        self._remember(key, *made)
        self._put_pieces(*made, FIRST_PIECE + len(synonyms))
        file_pieces(self._desks, foreign)

    def _remember(self, key: Hashable, nodes: np.ndarray, texts: np.ndarray) -> None:
        if len(nodes) <= _MOST_NODES_KEPT:
            self._recent[key] = nodes, texts
        if len(self._recent) > _CLUES_KEPT:
            del self._recent[next(iter(self._recent))]

    def _put_words(self, clue: Clue) -> None:
        desk, count = self.desk, len(clue.words)
        self._desks["words"], self._desks["length"] = count, len(clue.pattern)
        letters = np.frombuffer("".join(clue.spellings).encode(), np.uint8)
        desk["letters"][: len(letters)] = letters & _LETTER_BITS
        desk["offsets"][1 : count + 1] = list(accumulate(map(len, clue.spellings)))
        desk["pause"][: count + 1] = [*(word.after_pause for word in clue.words), False]
        entries = self.tables.find_entries(list(clue.spellings))
        desk["literals"][:count] = np.where(is_common(self.tables.known.entries[entries]), entries, -1)

    def _put_meanings(self, clue: Clue) -> None:
        """A span's vector is the scaled sum of its words', plus its own if it is a phrase that has one."""
        phrases, known, spans = self.desk["phrases"], self.tables.known, clue.spans(LONGEST_PHRASE)
        phrases[:] = -1
        phrases[tuple(zip(*spans, strict=True))] = self.tables.find_phrases([clue.phrase(*span) for span in spans])
        starts, ends = np.array(clue.spans()).T
        own, sizes = known.vectors[known.phrases["vector"][phrases[starts, ends]]], (ends - starts)[:, None]
        totals = np.cumsum(np.vstack([known.vectors[-1], own[ends - starts == 1]]), axis=0)
        queries = np.rint((totals[ends] - totals[starts]) / np.sqrt(sizes)) + own * (sizes > 1)
        self.desk["queries"][starts, ends] = queries.clip(-127, 127)

    def _put_roles(self, clue: Clue) -> np.ndarray:
        places = len(clue.words) + 1
        scores = self.roles.score(clue, self.desk["phrases"][:places, :places])
        self.desk["roles"][: len(scores), :places, :places] = scores
        self.desk["strongest"][: len(scores)] = scores.max(axis=(1, 2))
        return scores

    def _put_synonyms(self, foreign: int) -> np.ndarray:
        is_respelled = self.desk["strongest"][self._respelling].max(initial=LIKELY_CUE) > LIKELY_CUE
        find_cues_and_synonyms(self._desks, self.tables.known, foreign, 3 if is_respelled else 1)
        made = slice(FIRST_PIECE, self._desks["node_count"][0])
        self.desk["texts"][made, :LONGEST_ENTRY] = self.tables.known.spellings[self.desk["nodes"]["entry"][made], 1:]
        return self.desk["nodes"][made]

    def _put_pieces(self, nodes: np.ndarray, texts: np.ndarray, first: int) -> None:
        self._piece_count = self._desks["node_count"] = first + len(nodes)
        self.desk["nodes"][first : self._piece_count] = nodes
        self.desk["texts"][first : self._piece_count, : texts.shape[1]] = texts

    def scan(self, candidates: np.ndarray) -> np.ndarray:
        """Rough scores, with a column for each of these entries. See `shortlist`."""
        scores = np.empty((len(candidates), TOTAL + 1), np.float32)
        scan(self._desks, self.tables.known, candidates, scores)
        return scores.T

    def pieces(self) -> np.ndarray:
        """The nodes that `read` made."""
        return self.desk["nodes"][: self._piece_count]

    def cover(self, spellings: np.ndarray) -> np.ndarray:
        """After a scan, how well the clue's pieces spell each row."""
        gains = np.zeros(len(spellings), np.float32)
        cover(self._desks, spellings, gains)
        return gains

    def likeness(self, keys: np.ndarray) -> np.ndarray:
        """The best log odds that any one or two clue words, or the whole clue, give each meaning."""
        spans = [(0, len(self._clue.words)), *self._clue.spans(2)]
        queries = self.desk["queries"][tuple(zip(*spans, strict=True))].astype(np.float32)
        return (queries @ keys.astype(np.float32).T).max(axis=0) * MEANING_STEP

    def weigh(self, spellings: np.ndarray, entries: np.ndarray, keys: np.ndarray) -> np.ndarray:
        """A row of evidence for each candidate."""
        rows = np.zeros((len(entries), ROLES_AT + len(self.tables.role_names)), np.float32)
        weigh(self._desks, self.tables.known, spellings, entries, keys, rows)
        return rows

    def parse(self, answer: str, entry: int) -> np.ndarray:
        """The evidence for one answer, whose readings stay on the desk."""
        spelling = np.frombuffer(bytearray(encode(answer, MAX_LETTERS + 1)), np.uint8)
        listed = self.tables.facts["offered"][entry]
        key = self.tables.known.keys[entry] if listed else self.tables.key_of(answer, self._clue.lengths)
        return self.weigh(spelling[None], np.array([entry], np.int64), key[None])[0]

    def tree_order(self) -> np.ndarray:
        """The nodes of the best wordplay, parents first."""
        return self.desk["order"][: self._desks["order_count"][0]]
