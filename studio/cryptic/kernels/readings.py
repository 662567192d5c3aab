"""Kernels that find the best readings of the whole clue for one candidate: where the definition is, and the rest."""

import numpy as np

from studio.cryptic.kernels.chart import cell_at, fill_chart
from studio.cryptic.kernels.layout import (
    ALONE,
    AS_DEFINITION,
    LETTER_COST,
    NEVER,
    PARTS,
    TWICE,
    WITH_WORDPLAY,
    WORD_COST,
    Desk,
    Kind,
    Knowledge,
    Record,
    Role,
)
from studio.cryptic.kernels.meaning import defining_sense
from studio.cryptic.kernels.nodes import merit, word_bits
from studio.support.kernels import inner

_EXTRA_WORD_COST = 1.3  # For each word of a definition beyond the phrase that the tables know.
_ALL_IN_ONE_COST = 6.0
_DOUBLE_COST = 0.5


@inner
def _keep_if_better(reading: Record, score: float, kind: int, start: int, end: int) -> bool:
    """Take a better reading, whose definition is this span."""
    if score <= reading.score:
        return False
    reading.score, reading.kind, reading.start, reading.end = score, kind, start, end
    return True


@inner
def _definition_score(desk: Desk, start: int, end: int) -> float:
    score = desk.cores[start, end] + desk.roles[Role.DEFINITION.value, start, end]
    if end - start > 1:
        # A link word beside the wordplay belongs to the definition only if it adds to the meaning.
        word, rest = (end - 1, desk.cores[start, end - 1]) if start == 0 else (start, desk.cores[start + 1, end])
        if desk.roles[Role.LINK.value, word, word + 1] > -4 and desk.senses[start, end] < rest + 1:
            score -= 2
    return score


@inner
def _score_definitions(desk: Desk, known: Knowledge, entry: int) -> None:
    for size in range(1, desk.words + 1):
        for start in range(desk.words + 1 - size):
            end = start + size
            best = desk.senses[start, end] = defining_sense(desk, known, start, end, entry)
            if size > 1:
                best = max(best, max(desk.cores[start + 1, end], desk.cores[start, end - 1]) - _EXTRA_WORD_COST)
            desk.cores[start, end] = best


@inner
def _score_outsides(desk: Desk) -> None:
    """For each span that the wordplay might take, find the best reading of the other words."""
    words, links, joins = desk.words, desk.roles[Role.LINK.value], desk.roles[Role.JOIN.value]
    for start in range(words):
        for end in range(start + 1, words + 1):
            best = desk.outside[start, end]
            best.score = NEVER
            before, after = joins[0, start], joins[end, words]
            _keep_if_better(
                best, desk.cores[0, words] - _ALL_IN_ONE_COST + before + after, Kind.ALL_IN_ONE.value, 0, words
            )
            for edge in range(1, start + 1):
                _keep_if_better(
                    best, _definition_score(desk, 0, edge) + links[edge, start] + after, Kind.WORDPLAY.value, 0, edge
                )
            for edge in range(end, words):
                _keep_if_better(
                    best,
                    _definition_score(desk, edge, words) + links[end, edge] + before,
                    Kind.WORDPLAY.value,
                    edge,
                    words,
                )


@inner
def _read_without_wordplay(desk: Desk, prior: float) -> None:
    words, alone, twice = desk.words, desk.readings[ALONE], desk.readings[TWICE]
    spelling = LETTER_COST * desk.length
    _keep_if_better(
        alone, desk.cores[0, words] - 2.5 - WORD_COST * words - spelling, Kind.DEFINITION_ALONE.value, 0, words
    )
    for edge in range(1, words):
        first, last = _definition_score(desk, 0, edge), _definition_score(desk, edge, words)
        _keep_if_better(alone, first - WORD_COST * (words - edge) - spelling, Kind.DEFINITION_ALONE.value, 0, edge)
        _keep_if_better(alone, last - WORD_COST * edge - spelling, Kind.DEFINITION_ALONE.value, edge, words)
        for second in range(edge, min(edge + 3, words)):
            both = first + desk.roles[Role.LINK.value, edge, second] + _definition_score(desk, second, words)
            if _keep_if_better(twice, both - prior - spelling - _DOUBLE_COST, Kind.DOUBLE.value, 0, edge):
                twice.second_start, twice.second_end = second, words


@inner
def _find_parts(desk: Desk) -> None:
    """Choose the best few nodes that share no letters or words with each other, nor words with the definition."""
    alone = desk.readings[ALONE]
    words = (1 << alone.end) - (1 << alone.start) if alone.end - alone.start < desk.words else 0
    letters = 0
    for number in range(PARTS):
        part, most = desk.parts[number], 1.0
        part.node = 0
        for start in range(desk.length):
            for end in range(start + 1, desk.length + 1):
                if letters >> (end - 1) & 1:
                    break
                row = desk.cells[cell_at(0, start, end)]
                for place in range(1, row[0] + 1):
                    node = desk.nodes[row[place]]
                    if merit(node) > most and not words & word_bits(node):
                        part.node, part.position, most = row[place], start, merit(node)
        if part.node:
            words |= word_bits(desk.nodes[part.node])
            letters |= (1 << desk.nodes[part.node].length) - 1 << part.position


@inner
def _list_tree(desk: Desk, root: int) -> None:
    """List the nodes under `root`, parents first."""
    desk.order[0], desk.order_count, done = root, int(root > 0), 0
    while done < desk.order_count:
        node = desk.nodes[desk.order[done]]
        done += 1
        for child in (node.main, node.other, node.third):
            if child:
                desk.order[desk.order_count] = child
                desk.order_count += 1


@inner
def parse(desk: Desk, known: Knowledge, spelling: np.ndarray, entry: int) -> None:
    """Fill in the desk's readings, parts and order for a candidate. `spelling` is its length, then its letters."""
    for reading in range(len(desk.readings)):
        desk.readings[reading].score, desk.readings[reading].root = NEVER, 0
    _score_definitions(desk, known, entry)
    _score_outsides(desk)
    _read_without_wordplay(desk, known.entries[entry].prior[AS_DEFINITION])
    fill_chart(desk, known, spelling)
    best, row = desk.readings[WITH_WORDPLAY], desk.cells[cell_at(0, 0, desk.length)]
    for place in range(1, row[0] + 1):
        node = desk.nodes[row[place]]
        rest = desk.outside[node.start, node.end]
        if _keep_if_better(best, node.score + rest.score, rest.kind, rest.start, rest.end):
            best.root = row[place]
    _find_parts(desk)
    _list_tree(desk, best.root)
