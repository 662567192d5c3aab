"""Reads the parser's best reading off its desk as a tree, keeping only what is convincing."""

from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from studio.cryptic.chart import ALONE, TWICE, WITH_WORDPLAY
from studio.cryptic.clue import Clue, letters_of
from studio.cryptic.evidence import BY_DEFINITION, BY_DOUBLE, BY_WORDPLAY
from studio.cryptic.layout import LETTER_COST, PIECE_NODES, WORD_COST, Kind, Record, Role
from studio.cryptic.meaning import AS_DEFINITION, AS_PIECE
from studio.cryptic.parser import PARTICLES, Parser
from studio.cryptic.tables import decode
from studio.cryptic.tree import Device, Excerpt, Node, rebuilds

_DEVICES = {role: Device[role.name] for role in Role if role.name in Device.__members__} | {
    Role.FODDER: Device.LITERAL,
    Role.SOURCE: Device.LITERAL,
    Role.AROUND: Device.CONTAINER,
    Role.INSIDE: Device.CONTAINER,
    Role.BEFORE: Device.CHARADE,
    Role.AFTER: Device.CHARADE,
    Role.WITHOUT: Device.DELETION,
    Role.LEAVING: Device.DELETION,
    Role.REPLACES: Device.SUBSTITUTION,
    Role.BECOMES: Device.SUBSTITUTION,
}
_MARGIN = 2.0  # By which wordplay must beat the definition alone.
_LEAST_PART_MERIT = 4.5
_DOUBTFUL_CUE = -7.5
_DOUBTFUL_SENSE = -8.0
_DOUBTFUL_ODDS = 3.0
_UNUSED = -6.0


class Derivation(NamedTuple):
    """A checked tree, and the words that it leaves with nothing to do."""

    tree: Node
    unused: tuple[Excerpt, ...]


def excerpt_of(clue: Clue, start: int, end: int) -> Excerpt:
    """The text of a span of words."""
    first, last = clue.words[start].start, clue.words[end - 1].end
    return Excerpt(clue.text[first:last], first, last)


def _is_abbreviation(letters: str, phrase: str, is_word: bool) -> bool:
    rest = iter(letters_of(phrase))
    return len(letters) == 1 or (len(letters) <= 3 and not is_word and all(letter in rest for letter in letters))


class _Builder:
    """Builds the nodes of one tree, and notes which words they take."""

    def __init__(self, parser: Parser, clue: Clue, entry: int) -> None:
        self.desk, self.tables, self.clue, self.entry = parser.desk, parser.tables, clue, entry
        self.spare = set(range(len(clue.words)))

    def take(self, start: int, end: int) -> Excerpt:
        self.spare.difference_update(range(start, end))
        return excerpt_of(self.clue, start, end)

    def odds(self, start: int, end: int) -> float:
        """How much likelier a definition makes the answer."""
        return self.desk["cores"][start, end] - self.tables.known.entries["prior"][self.entry, AS_DEFINITION]

    def definition(self, start: int, end: int, letters: str) -> Node:
        return Node(Device.DEFINITION, letters, self.take(start, end), doubtful=bool(self.odds(start, end) < 1.0))

    def _leaf(self, record: Record, letters: str) -> Node:
        words = self.take(record["start"], record["end"])
        if record["role"] != Role.SYNONYM:
            return Node(Device.LITERAL, letters, words)
        odds = record["sense"] - self.tables.known.entries["prior"][record["entry"], AS_PIECE]
        is_word = len(letters) > 2 and self.tables.facts["size"][record["entry"]] <= 35
        device = Device.ABBREVIATION if _is_abbreviation(letters, words.text, is_word) else Device.SYNONYM
        return Node(device, letters, words, doubtful=bool(record["sense"] < _DOUBTFUL_SENSE and odds < _DOUBTFUL_ODDS))

    def _own_letters(self, index: int) -> str:
        return decode(self.desk["texts"][index, : self.desk["nodes"][index]["length"]])

    def _children(self, index: int, letters: str) -> list[tuple[int, str]]:
        """A piece's children have letters of their own. Those of a node from the chart share out its letters."""
        record = self.desk["nodes"][index]
        children = [int(record[name]) for name in ("third", "main", "other") if record[name]]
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
        device = _DEVICES[Role(record["role"])]
        if not record["cue_end"]:
            return _charade(letters, children)
        cue = record["cue_start"], record["cue_end"]
        doubtful = bool(self.desk["roles"][(record["role"], *cue)] < _DOUBTFUL_CUE)
        node = Node(device, letters, None, self.take(*cue), children, doubtful)
        if device is Device.DELETION and record["jumbled"]:
            # "A jumbled, without B" is told as the letters of A less B, jumbled.
            anagram, gone = children
            rest = replace(node, letters=self._own_letters(index), children=(anagram.children[0], gone))
            return replace(anagram, letters=letters, children=(rest,))
        return node

    def widen_indicators(self, node: Node) -> Node:
        """Let "head" take the "of" that follows it."""
        indicator, words = node.indicator, self.clue.words
        if indicator:
            start = next(at for at, word in enumerate(words) if word.start == indicator.start)
            end = next(at for at, word in enumerate(words) if word.end == indicator.end) + 1
            last = max(leaf.words.end for leaf in node.walk() if leaf.words)
            if (
                end in self.spare
                and words[end].key in PARTICLES
                and words[end].end < last
                and not words[end].after_pause
            ):
                indicator = self.take(start, end + 1)
        return replace(node, indicator=indicator, children=tuple(map(self.widen_indicators, node.children)))

    def unused(self) -> tuple[Excerpt, ...]:
        """The runs of spare words that are not known to link or join."""
        roles = self.desk["roles"][[Role.LINK, Role.JOIN]]
        idle = [word in self.spare and roles[:, word, word + 1].max() < _UNUSED for word in range(len(self.clue.words))]
        runs = [list(run) for is_idle, run in groupby(range(len(idle)), idle.__getitem__) if is_idle]
        return tuple(excerpt_of(self.clue, run[0], run[-1] + 1) for run in runs)


def _charade(letters: str, parts: tuple[Node, ...]) -> Node:
    flat = [
        leaf
        for part in parts
        for leaf in (part.children if part.device is Device.CHARADE and not part.indicator else [part])
    ]
    return flat[0] if len(flat) == 1 else Node(Device.CHARADE, letters, children=tuple(flat))


def _with_wordplay(builder: _Builder, answer: str) -> Derivation | None:
    reading = builder.desk["readings"][WITH_WORDPLAY]
    wordplay = builder.wordplay(int(reading["root"]), answer)
    whole = reading["kind"] == Kind.ALL_IN_ONE
    unused = builder.unused() if whole else ()
    definition = builder.definition(reading["start"], reading["end"], answer)
    wordplay = builder.widen_indicators(wordplay)
    tree = Node(Device.ALL_IN_ONE if whole else Device.CLUE, answer, children=(definition, wordplay))
    unused += builder.unused()
    doubts = sum(node.doubtful for node in wordplay.walk()) + len(unused)
    return Derivation(tree, unused) if doubts < 2 and rebuilds(tree) else None


def _double(builder: _Builder, answer: str) -> Derivation | None:
    reading = builder.desk["readings"][TWICE]
    spans = (reading["start"], reading["end"]), (reading["second_start"], reading["second_end"])
    if len(builder.clue.words) > 2 and min(builder.odds(*span) for span in spans) < 1.5:
        return None
    definitions = tuple(builder.definition(start, end, answer) for start, end in spans)
    return Derivation(Node(Device.DOUBLE_DEFINITION, answer, children=definitions), builder.unused())


def _convincing_parts(builder: _Builder, answer: str) -> dict[int, Node]:
    parts = {}
    for index, position in builder.desk["parts"].tolist():
        record = builder.desk["nodes"][index]
        merit = record["score"] + WORD_COST * (record["end"] - record["start"]) + LETTER_COST * record["length"]
        if index and merit > _LEAST_PART_MERIT and record["length"] < len(answer):
            node = builder.wordplay(index, answer[position : position + record["length"]])
            if rebuilds(node) and not any(step.doubtful for step in node.walk()):
                parts[position] = node
    return parts if 2 * sum(len(part.letters) for part in parts.values()) >= len(answer) else {}


def _in_part(builder: _Builder, answer: str) -> Derivation:
    reading = builder.desk["readings"][ALONE]
    whole = reading["end"] - reading["start"] == len(builder.clue.words)
    children = [builder.definition(reading["start"], reading["end"], answer)]
    if parts := {} if whole else _convincing_parts(builder, answer):
        edges = sorted({0, len(answer), *parts, *(start + len(part.letters) for start, part in parts.items())})
        steps = (parts.get(start) or Node(Device.UNEXPLAINED, answer[start:end]) for start, end in pairwise(edges))
        wordplay = _charade(answer, tuple(steps))
        if any(node.device is Device.UNEXPLAINED for node in wordplay.children):
            children.append(builder.widen_indicators(wordplay))
    unused = builder.unused() if len(children) > 1 else ()
    return Derivation(Node(Device.CLUE, answer, children=tuple(children)), unused)


def derive(parser: Parser, clue: Clue, answer: str) -> Derivation:
    """The best convincing reading of the clue on the parser's desk, falling back to part of it, or the definition."""
    entry = parser.tables.find_entry(answer)
    scores: np.ndarray = parser.parse(answer, entry)
    options = [(scores[BY_WORDPLAY] - _MARGIN, _with_wordplay), (scores[BY_DOUBLE], _double)]
    for score, build in sorted(options, key=lambda option: -option[0]):
        if score > scores[BY_DEFINITION] and (derivation := build(_Builder(parser, clue, entry), answer)):
            return derivation
    return _in_part(_Builder(parser, clue, entry), answer)
