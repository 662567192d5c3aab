"""Moves the edges of a tree's phrases to where a reader would put them. No letter of the answer changes.

The parser needs only "letter" to get NU, and passes over the "Greek" before it; or it takes the "to" of "to fish" into
the definition, as that costs little.
"""

import re
from dataclasses import replace

from studio.cryptic.clue import Clue, Excerpt, Span
from studio.cryptic.device import Device
from studio.cryptic.kernels.layout import MEANING_STEP, Role
from studio.cryptic.parser import Parser
from studio.cryptic.tree import Node

# Small words that belong to the indicator before them, as in "head of".
PARTICLES = frozenset(["of", "in", "by", "to", "up", "out", "with", "from", "at", "for", "off", "on"])
_MEANINGS = (Device.SYNONYM, Device.ABBREVIATION)
_LINKS = ("to", "and", "of", "for", "with", "is", "'s", "that", "as", "by")
_OPENERS = ("where", "what", "how", "who")
_LANGUAGE = re.compile(
    r"(in|of|from|for) (france|paris|nice|germany|berlin|spain|madrid|italy|rome|scotland|glasgow)"
    r"|(in )?(french|parisian|german|spanish|italian|latin|scottish|scots|foreign|greek)"
)
_RARELY_JOINS = -3.5


class Tidier:
    """Tidies one tree, and keeps `spare`, the words that no node has, up to date."""

    def __init__(self, parser: Parser, clue: Clue, spare: set[int]) -> None:
        self._desk, self._tables, self._clue, self._spare = parser.desk, parser.tables, clue, spare

    def tidy(self, tree: Node) -> Node:
        """First free the words that nodes don't need, then hand out the spare ones."""
        return self._moved(self._moved(tree, widening=False), widening=True)

    def _moved(self, node: Node, widening: bool) -> Node:
        children = tuple(self._moved(child, widening) for child in node.children)
        words, indicator = node.words, node.indicator
        if words and node.device in _MEANINGS:
            move = self._widen_synonym if widening else self._narrow_synonym
            words = self._shift(words, move(self._span(words), node.letters))
        elif words and node.device is Device.DEFINITION:
            words = self._shift(
                words, (self._widen_definition if widening else self._narrow_definition)(self._span(words))
            )
        elif indicator and widening:
            indicator = self._widen_indicator(indicator, max(leaf.words.end for leaf in node.walk() if leaf.words))
        return replace(node, words=words, indicator=indicator, children=children)

    def _span(self, excerpt: Excerpt) -> Span:
        inside = [
            at for at, word in enumerate(self._clue.words) if word.start < excerpt.end and excerpt.start < word.end
        ]
        return inside[0], inside[-1] + 1

    def _shift(self, excerpt: Excerpt, span: Span) -> Excerpt:
        old = self._span(excerpt)
        if span == old or any(word.glued_to_last for at in span for word in self._clue.words[at : at + 1]):
            return excerpt
        self._spare.update(range(*old))
        self._spare.difference_update(range(*span))
        return self._clue.excerpt(*span)

    def _likeness(self, span: Span, letters: str) -> float:
        key = self._tables.known.keys[self._tables.find_entry(letters)]
        return float(self._desk["queries"][span].astype(int) @ key) * MEANING_STEP

    def _narrow_synonym(self, span: Span, letters: str) -> Span:
        start, end = span
        ends_in_to = end - start > 1 and self._clue.words[end - 1].key == "to" and len(letters) > 2
        return (start, end - 1) if ends_in_to and self._likeness((start, end - 1), letters) > 2 else span

    def _widen_synonym(self, span: Span, letters: str) -> Span:
        start, end = span
        for size in (2, 1):
            for first, wider in ((start - size, (start - size, end)), (end, (start, end + size))):
                beside = range(first, first + size)
                if not self._spare.issuperset(beside):
                    continue
                may_translate = first < start or size == 2 or len(letters) <= 3  # "The French", but not "second Greek".
                if may_translate and _LANGUAGE.fullmatch(" ".join(self._clue.words[at].key for at in beside)):
                    return wider
                loose = self._desk["roles"][[Role.JOIN, Role.LINK], first, first + 1].max() < _RARELY_JOINS
                one_phrase = size == 1 and not self._desk["pause"][start if first < start else end]
                if (
                    loose
                    and one_phrase
                    and self._likeness(wider, letters) > max(self._likeness(span, letters) - 0.8, 2)
                ):
                    return wider
        return span

    def _narrow_definition(self, span: Span) -> Span:
        words, cores = self._clue.words, self._desk["cores"]
        start, end = span
        while 1 < end - start < len(words):
            inner, rest = (end - 1, (start, end - 1)) if start == 0 else (start, (start + 1, end))
            if words[inner].key not in _LINKS or cores[rest] < cores[start, end] - 1:
                break
            start, end = rest
        return start, end

    def _widen_definition(self, span: Span) -> Span:
        start, end = span
        opened = start - 1 in self._spare and end - start > 2 and self._clue.words[start - 1].key in _OPENERS
        return start - opened, end

    def _widen_indicator(self, indicator: Excerpt, fodder_end: int) -> Excerpt:
        """Let "head" take the "of" that stands between it and its fodder."""
        start, end = self._span(indicator)
        if end not in self._spare or self._clue.words[end - 1].end != indicator.end:
            return indicator
        word = self._clue.words[end]
        belongs = word.key in PARTICLES and word.end < fodder_end and not word.after_pause
        whole_words = self._clue.words[start].start == indicator.start
        return self._shift(indicator, (start, end + 1)) if belongs and whole_words else indicator
