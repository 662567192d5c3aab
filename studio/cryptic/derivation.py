"""Reads the parser's best reading off its desk as a tree, keeping only what is convincing."""

import math
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from studio.cryptic.clue import Clue, Excerpt, letters_of
from studio.cryptic.compounds import read_compound
from studio.cryptic.device import Device
from studio.cryptic.kernels.evidence import BY_DEFINITION, BY_DOUBLE, BY_PARTS, BY_WORDPLAY
from studio.cryptic.kernels.layout import (
    ALONE,
    AS_DEFINITION,
    AS_PIECE,
    DOUBTFUL_CUE,
    FIRST_CUE,
    LETTER_COST,
    PIECE_NODES,
    TWICE,
    WITH_WORDPLAY,
    WORD_COST,
    Kind,
    Record,
    Role,
)
from studio.cryptic.parser import Parser
from studio.cryptic.roles import devices_listing
from studio.cryptic.tables import decode
from studio.cryptic.tidying import Tidier
from studio.cryptic.tree import Node, rebuilds

_MARGIN = 2.0  # By which wordplay must beat the definition alone.
_DOUBT_COST = 3.5  # And by this much more if it has a doubtful step or an unused word.
DOUBLE_HANDICAP = 3.0  # A definition can swallow an indicator unnoticed, so sound wordplay wins a near tie.
_LEAST_PART_MERIT = 3.5
_MERIT_PER_STEP = 2.5
_LEAST_LONE_ODDS = 2.5
_WHOLE_CLUE_LEEWAY = 1.0
_UNUSED = -5.5


class Derivation(NamedTuple):
    """A checked tree, and the words that it leaves with nothing to do."""

    tree: Node
    unused: tuple[Excerpt, ...]


def is_doubtful(sense: float, prior: float, words: int) -> bool:
    """Whether a synonym is neither usual for its phrase, nor far likelier for that phrase than for any other."""
    return bool(sense < -4.5 and sense - prior < (2.7 if words == 1 else 4.2))


def _is_abbreviation(letters: str, phrase: str, is_word: bool) -> bool:
    rest = iter(letters_of(phrase))
    return len(letters) == 1 or (len(letters) <= 3 and not is_word and all(letter in rest for letter in letters))


class _Builder:
    """Builds the nodes of one tree, and notes which words they take."""

    def __init__(self, parser: Parser, clue: Clue, entry: int) -> None:
        self.desk, self.tables, self.clue, self.entry = parser.desk, parser.tables, clue, entry
        self.parser, self.spare = parser, set(range(len(clue.words)))
        self.leeway = 0.0  # For synonyms that the rest of a strong parse confirms.

    def take(self, start: int, end: int) -> Excerpt:
        self.spare.difference_update(range(start, end))
        return self.clue.excerpt(start, end)

    def odds(self, start: int, end: int) -> float:
        """How much likelier a definition makes the answer."""
        return self.desk["cores"][start, end] - self.tables.known.entries["prior"][self.entry, AS_DEFINITION]

    def definition(self, start: int, end: int, letters: str) -> Node:
        return Node(Device.DEFINITION, letters, self.take(start, end), doubtful=bool(self.odds(start, end) < 1.0))

    def _leaf(self, record: Record, letters: str) -> Node:
        words = self.take(record["start"], record["end"])
        if record["role"] != Role.SYNONYM:
            return Node(Device.LITERAL, letters, words)
        compound = read_compound(words.text.lower())
        if compound and compound.letter == letters:
            fodder, cue = (Excerpt(words.text[a:b], words.start + a, words.start + b) for a, b in compound[2:])
            return Node(compound.device, letters, None, cue, (Node(Device.LITERAL, fodder.text.upper(), fodder),))
        prior = self.tables.known.entries["prior"][record["entry"], AS_PIECE]
        is_word = len(letters) > 2 and self.tables.facts["size"][record["entry"]] <= 35
        device = Device.ABBREVIATION if _is_abbreviation(letters, words.text, is_word) else Device.SYNONYM
        joining = self.desk["roles"][Role.JOIN, record["start"], record["end"]] > -3
        doubtful = is_doubtful(record["sense"], prior - self.leeway, record["end"] - record["start"] + joining)
        return Node(device, letters, words, doubtful=doubtful)

    def _own_letters(self, index: int) -> str:
        return decode(self.desk["texts"][index, : self.desk["nodes"][index]["length"]])

    def _children(self, index: int, letters: str) -> list[tuple[int, str]]:
        """A piece's children have letters of their own. Those of a node from the chart share out its letters."""
        record = self.desk["nodes"][index]
        children = [int(record[name]) for name in ("main", "other", "third") if record[name]]
        if index < PIECE_NODES:
            return [(child, self._own_letters(child)) for child in children]
        if record["role"] == Role.REVERSAL:
            return [(children[0], letters[::-1])]
        start = record["split"] or self.desk["nodes"][children[0]]["length"]
        end = start + self.desk["nodes"][children[1]]["length"]
        return [(children[0], letters[:start] + letters[end:]), (children[1], letters[start:end])]

    def wordplay(self, index: int, letters: str) -> Node:
        record = self.desk["nodes"][index]
        if not record["main"]:
            return self._leaf(record, letters)
        children = tuple(self.wordplay(*child) for child in self._children(index, letters))
        if not record["cue_end"]:
            return _charade(letters, children)
        device, cue = self.parser.roles.devices[record["role"]], (record["cue_start"], record["cue_end"])
        scores = self.desk["roles"][:, cue[0], cue[1]]
        node = Node(device, letters, None, self.take(*cue), children, bool(scores[record["role"]] < DOUBTFUL_CUE))
        if device.retell:
            node = device.retell(node, lambda other: scores[self.parser.roles.of(other)].max())
        return _as_listed(node, devices_listing(self.clue.phrase(*cue)))

    def tidied(self, tree: Node) -> Node:
        return Tidier(self.parser, self.clue, self.spare).tidy(tree)

    def unused(self) -> tuple[Excerpt, ...]:
        """The runs of spare words that are not known to link or join."""
        roles = self.desk["roles"][[Role.LINK, Role.JOIN]]
        idle = [word in self.spare and roles[:, word, word + 1].max() < _UNUSED for word in range(len(self.clue.words))]
        runs = [list(run) for is_idle, run in groupby(range(len(idle)), idle.__getitem__) if is_idle]
        return tuple(self.clue.excerpt(run[0], run[-1] + 1) for run in runs)


def _as_listed(node: Node, listing: list[Device]) -> Node:
    """Training can't tell apart devices that give the same letters, so one that lists the indicator comes first."""
    if node.device in listing or len(node.children) > 1 or node.children[0].children:
        return node
    retold = (replace(node, device=device, doubtful=False) for device in listing if not device.respells)
    return next((other for other in retold if other.device.verify(other)), node)


def _charade(letters: str, parts: tuple[Node, ...]) -> Node:
    flat = [leaf for part in parts for leaf in (part.children if part.is_plain_charade else [part])]
    return flat[0] if len(flat) == 1 else Node(Device.CHARADE, letters, children=tuple(flat))


def _with_wordplay(builder: _Builder, answer: str, lead: float) -> Derivation | None:
    reading = builder.desk["readings"][WITH_WORDPLAY]
    builder.leeway = min(max(lead - 7, 0) / 4, 1.5)
    wordplay = builder.wordplay(int(reading["root"]), answer)
    whole = reading["kind"] == Kind.ALL_IN_ONE
    unused = builder.unused() if whole else ()
    definition = builder.definition(reading["start"], reading["end"], answer)
    tree = builder.tidied(Node(Device.ALL_IN_ONE if whole else Device.CLUE, answer, children=(definition, wordplay)))
    unused += builder.unused()
    doubts = sum(node.doubtful for node in wordplay.walk()) + len(unused)
    # Nearly any word can be guessed from some phrase of several.
    loose = any(node.doubtful and node.words and " " in node.words.text for node in wordplay.walk())
    convincing = doubts < 2 - whole and lead > _DOUBT_COST * (doubts + 1.5 * loose)
    return Derivation(tree, unused) if convincing and rebuilds(tree) else None


def _double(builder: _Builder, answer: str, lead: float) -> Derivation | None:
    reading = builder.desk["readings"][TWICE]
    spans = (reading["start"], reading["end"]), (reading["second_start"], reading["second_end"])
    if len(builder.clue.words) > 2 and lead < _DOUBT_COST and min(builder.odds(*span) for span in spans) < 1.5:
        return None
    clue = builder.clue
    # Log odds, fitted to solvers' notes: that it is two definitions at all, and that it is rather one cryptic one.
    as_two = 2.6 - 2.5 * math.log(len(clue.words)) + 0.16 * lead
    as_one = 0.4 * len(answer) - 0.39 * max(builder.odds(*span) for span in spans) + 0.95 * clue.asks - 1.2
    if len(clue.words) > 2 and (as_two < -1.2 or as_one > 0):
        return None
    definitions = tuple(builder.definition(start, end, answer) for start, end in spans)
    return Derivation(builder.tidied(Node(Device.DOUBLE_DEFINITION, answer, children=definitions)), builder.unused())


def _convincing_parts(builder: _Builder, answer: str) -> dict[int, Node]:
    """Parts need more to convince than a whole parse does, as nothing else confirms them."""
    parts = {}
    for index, position in builder.desk["parts"].tolist():
        record = builder.desk["nodes"][index]
        merit = record["score"] + WORD_COST * (record["end"] - record["start"]) + LETTER_COST * record["length"]
        if index and merit > _LEAST_PART_MERIT and record["length"] < len(answer):
            spare = set(builder.spare)
            node = builder.wordplay(index, answer[position : position + record["length"]])
            steps = list(node.walk())
            if (
                rebuilds(node)
                and not any(step.doubtful or step.letters == answer for step in steps)
                and merit > _MERIT_PER_STEP * len(steps)
            ):
                parts[position] = node
            else:
                builder.spare = spare
    covered = sum(len(part.letters) for part in parts.values())
    return parts if len(answer) <= 2 * covered < 2 * len(answer) else {}


def _seems_cryptic(builder: _Builder, parts_lead: float) -> bool:
    """Whether a clue with no wordplay found is rather a cryptic definition, by log odds fitted to solvers' notes."""
    clue, cue = builder.clue, builder.desk["strongest"][FIRST_CUE:][: len(builder.parser.roles.devices)].max()
    pauses = any(word.after_pause for word in clue.words)
    return 0.42 * len(clue.pattern) - 0.35 * cue - 0.24 * parts_lead - 1.2 * pauses + 0.9 * clue.asks - 4.7 > -1.2


def _lone_definition(builder: _Builder, parts_lead: float) -> tuple[int, int]:
    """With no wordplay to bound it, the definition is the end of the clue that best means the answer, or all of it."""
    words, roles = len(builder.clue.words), builder.desk["roles"][Role.DEFINITION]
    ends = [span for edge in range(1, words) for span in ((0, edge), (edge, words))]
    best = max(ends, key=lambda span: builder.odds(*span) + 0.5 * roles[span], default=(0, words))
    whole = builder.desk["senses"][0, words] > builder.desk["cores"][best] - _WHOLE_CLUE_LEEWAY
    return (
        (0, words) if whole or builder.odds(*best) < _LEAST_LONE_ODDS or _seems_cryptic(builder, parts_lead) else best
    )


def _in_part(builder: _Builder, answer: str, parts_lead: float) -> Derivation:
    reading = builder.desk["readings"][ALONE]
    whole = reading["end"] - reading["start"] == len(builder.clue.words)
    parts = {} if whole else _convincing_parts(builder, answer)
    if not parts:
        return Derivation(
            Node(Device.CLUE, answer, children=(builder.definition(*_lone_definition(builder, parts_lead), answer),)),
            (),
        )
    edges = sorted({0, len(answer), *parts, *(start + len(part.letters) for start, part in parts.items())})
    steps = (parts.get(start) or Node(Device.UNEXPLAINED, answer[start:end]) for start, end in pairwise(edges))
    definition = builder.definition(reading["start"], reading["end"], answer)
    tree = builder.tidied(Node(Device.CLUE, answer, children=(definition, _charade(answer, tuple(steps)))))
    return Derivation(tree, builder.unused())


def derive(parser: Parser, clue: Clue, answer: str) -> Derivation:
    """The best convincing reading of the clue on the parser's desk, falling back to part of it, or the definition."""
    entry = parser.tables.find_entry(answer)
    scores: np.ndarray = parser.parse(answer, entry)
    options = [(scores[BY_WORDPLAY] - _MARGIN, _with_wordplay)]
    if scores[BY_DOUBLE] > scores[BY_PARTS] - 1:  # Otherwise one "definition" is wordplay that was half understood.
        options.insert(int(scores[BY_DOUBLE] - DOUBLE_HANDICAP < scores[BY_WORDPLAY]), (scores[BY_DOUBLE], _double))
    for score, build in options:
        lead = score - scores[BY_DEFINITION]
        if lead > 0 and (derivation := build(_Builder(parser, clue, entry), answer, lead)):
            return derivation
    return _in_part(_Builder(parser, clue, entry), answer, scores[BY_PARTS] - scores[BY_DEFINITION])
