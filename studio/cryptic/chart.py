"""Kernels that find the best readings of the clue for one candidate answer.

A *cell* holds the best nodes that spell one run of the candidate's letters, one for each span. Cells are filled from
short runs to long, so charades, containers and reversals nest to any depth.
"""

import numpy as np

from studio.cryptic.clue import MAX_LETTERS
from studio.cryptic.kernels import inner
from studio.cryptic.layout import (
    ALL_NODES,
    CELL_SIZE,
    LETTER_COST,
    NEVER,
    PARTS,
    PIECE_NODES,
    WORD_COST,
    Desk,
    Kind,
    Knowledge,
    Record,
    Role,
)
from studio.cryptic.meaning import AS_DEFINITION, AS_PIECE, defining_sense, likeness, surplus, unlisted_sense
from studio.cryptic.nodes import (
    BAG_KEYS,
    BASE,
    cue_beside,
    cue_pair,
    draft_of,
    join,
    merit,
    new_node,
    overlap,
    slot_of,
    word_bits,
)

ALONE, WITH_WORDPLAY, TWICE = 0, 1, 2
_ROW = MAX_LETTERS + 1
_OUTER, _BROKEN, _TURNED = (2 * _ROW * _ROW + spare for spare in range(3))
_POWERS = np.cumprod(np.array([1] + [BASE] * _ROW, np.uint64)).view(np.int64)
_EXTRA_WORD_COST = 1.3  # For each word of a definition beyond the phrase that the tables know.
_ALL_IN_ONE_COST = 6.0
_DOUBLE_COST = 0.5
_LONGEST_GUESS = 3


@inner
def cell_at(side: int, start: int, end: int) -> int:
    return (side * _ROW + start) * _ROW + end


@inner
def _worth(desk: Desk, node: Record) -> float:
    """What nodes compete on. One that spells the whole answer is worth the whole reading."""
    if node.length == desk.length:
        return node.score + max(desk.outside[node.start, node.end].score, -25.0)
    return merit(node)


@inner
def _keep(desk: Desk, cell: int, index: int) -> None:
    """Put a node in a cell, in place of a worse one with the same span, or of the worst if the cell is full."""
    row, node = desk.cells[cell], desk.nodes[index]
    size = row[0]
    for place in range(1, size + 1):
        rival = desk.nodes[row[place]]
        if rival.start == node.start and rival.end == node.end:
            if node.score > rival.score:
                row[place] = index
            return
    if size < CELL_SIZE:
        row[0], row[size + 1] = size + 1, index
        return
    worst, least = 0, _worth(desk, node)
    for place in range(1, size + 1):
        worth = _worth(desk, desk.nodes[row[place]])
        if worth < least:
            worst, least = place, worth
    if worst:
        row[worst] = index


@inner
def _keep_new(desk: Desk, cell: int, first: int) -> None:
    for index in range(first, desk.count):
        _keep(desk, cell, index)


@inner
def _key(desk: Desk, side: int, start: int, end: int) -> int:
    return desk.hashes[side, end] - desk.hashes[side, start] * _POWERS[end - start]


@inner
def _guess(desk: Desk, known: Knowledge, cell: int, entry: int) -> None:
    """Let any short span stand for a common word, as far as the vectors find it likely."""
    length = known.spellings[entry, 0]
    cost = surplus(known.entries[entry], length)
    for start in range(desk.words):
        for end in range(start + 1, min(start + _LONGEST_GUESS, desk.words) + 1):
            if desk.literals[end - 1] == entry:
                break
            phrase, odds = known.phrases[desk.phrases[start, end]], likeness(desk, known.keys[entry], start, end)
            chance = unlisted_sense(phrase, known.entries[entry], odds, AS_PIECE)
            score = desk.roles[Role.SYNONYM.value, start, end] + chance - cost
            if score + WORD_COST * (end - start) + LETTER_COST * length > -desk.slack and desk.count < desk.limit:
                index = new_node(desk, Role.SYNONYM.value, start, end, score)
                node = desk.nodes[index]
                node.entry, node.sense, node.length = entry, chance, length
                _keep(desk, cell, index)


@inner
def _look_up(desk: Desk, known: Knowledge, cell: int, side: int, run: tuple[int, int, int, int]) -> None:
    """Fill a cell with the pieces that spell a run of letters, leaving out a gap within it."""
    start, gap_start, gap_end, end = run
    length = end - start - gap_end + gap_start
    key = _key(desk, side, start, gap_start) * _POWERS[end - gap_end] + _key(desk, side, gap_end, end)
    # The whole answer as it stands, or as one synonym, is no wordplay.
    whole = side == 0 and length == desk.length
    desk.cells[cell, 0] = 0
    index = desk.slots[slot_of(desk.slots, key)].value
    while index:
        if desk.nodes[index].main or not whole:
            _keep(desk, cell, index)
        index = desk.nodes[index].next
    if side == 0 and length > 1:
        bags = desk.bags[side]
        index = desk.slots[slot_of(desk.slots, bags[end] - bags[gap_end] + bags[gap_start] - bags[start])].value
        while index:
            unmoved = 0
            for place in range(length):
                unmoved = unmoved * BASE + desk.texts[index, place]
            if unmoved != key:
                _keep(desk, cell, index)
            index = desk.nodes[index].next
    if length > 2 and not whole:
        slot = known.common[slot_of(known.common, key)]
        if slot.key:
            _guess(desk, known, cell, slot.value)


@inner
def _combine(desk: Desk, cell: int, mains: int, others: int, split: int) -> None:
    """Add to a cell the charades of two others; or, given a `split`, the containers."""
    for main_place in range(1, desk.cells[mains, 0] + 1):
        main = desk.cells[mains, main_place]
        for other_place in range(1, desk.cells[others, 0] + 1):
            other = desk.cells[others, other_place]
            left, right = desk.nodes[main], desk.nodes[other]
            if overlap(left, right) or max(left.start - right.end, right.start - left.end) > 4:
                continue
            draft, first = draft_of(desk, main, other, 0.0), desk.count
            draft.split = split
            if not split:
                join(desk, draft)
            cue_pair(desk, draft, Role.AROUND.value if split else Role.BEFORE.value)
            _keep_new(desk, cell, first)


@inner
def _reverse(desk: Desk, cell: int, backwards: int) -> None:
    for place in range(1, desk.cells[backwards, 0] + 1):
        source, first = desk.cells[backwards, place], desk.count
        if desk.nodes[source].role != Role.REVERSAL.value:
            cue_beside(desk, draft_of(desk, source, 0, 0.0), Role.REVERSAL.value, 0.0)
            _keep_new(desk, cell, first)


@inner
def _fill_outer(desk: Desk, known: Knowledge, side: int, run: tuple[int, int, int, int]) -> None:
    """Fill the spare cell with what spells the letters on both sides of a gap."""
    start, gap_start, gap_end, end = run
    outer, broken, length = _OUTER, _BROKEN, desk.length
    _look_up(desk, known, outer, side, run)
    if side == 0 and desk.strongest[Role.REVERSAL.value] > -4:
        turned = (length - end, length - gap_end, length - gap_start, length - start)
        _look_up(desk, known, _TURNED, 1 - side, turned)
        _reverse(desk, outer, _TURNED)
    if max(desk.strongest[Role.AROUND.value], desk.strongest[Role.INSIDE.value]) < -3:
        return
    _combine(desk, outer, cell_at(side, start, gap_start), cell_at(side, gap_end, end), 0)
    for middle in range(start + 1, gap_start):
        if desk.cells[cell_at(side, start, middle), 0]:
            _look_up(desk, known, broken, side, (middle, gap_start, gap_end, end))
            _combine(desk, outer, cell_at(side, start, middle), broken, 0)
    for middle in range(gap_end + 1, end):
        if desk.cells[cell_at(side, middle, end), 0]:
            _look_up(desk, known, broken, side, (start, gap_start, gap_end, middle))
            _combine(desk, outer, broken, cell_at(side, middle, end), 0)


@inner
def _fill_cell(desk: Desk, known: Knowledge, side: int, start: int, end: int) -> None:
    cell = cell_at(side, start, end)
    _look_up(desk, known, cell, side, (start, end, end, end))
    if side == 1 and desk.strongest[Role.REVERSAL.value] < -3.5:
        return
    for middle in range(start + 1, end):
        _combine(desk, cell, cell_at(side, start, middle), cell_at(side, middle, end), 0)
    if side == 1 and end - start < desk.length - 2:
        return
    for gap_start in range(start + 1, end - 1):
        for gap_end in range(gap_start + 1, end):
            if desk.cells[cell_at(side, gap_start, gap_end), 0]:
                _fill_outer(desk, known, side, (start, gap_start, gap_end, end))
                _combine(desk, cell, _OUTER, cell_at(side, gap_start, gap_end), gap_start - start)


@inner
def _note(reading: Record, score: float, kind: int, start: int, end: int) -> bool:
    """Take a better reading, whose definition is this span."""
    if score <= reading.score:
        return False
    reading.score, reading.kind, reading.start, reading.end = score, kind, start, end
    return True


@inner
def _defined(desk: Desk, start: int, end: int) -> float:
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
            _note(best, desk.cores[0, words] - _ALL_IN_ONE_COST + before + after, Kind.ALL_IN_ONE.value, 0, words)
            for edge in range(1, start + 1):
                _note(best, _defined(desk, 0, edge) + links[edge, start] + after, Kind.WORDPLAY.value, 0, edge)
            for edge in range(end, words):
                _note(best, _defined(desk, edge, words) + links[end, edge] + before, Kind.WORDPLAY.value, edge, words)


@inner
def _read_without_wordplay(desk: Desk, prior: float) -> None:
    words, alone, twice = desk.words, desk.readings[ALONE], desk.readings[TWICE]
    spelling = LETTER_COST * desk.length
    _note(alone, desk.cores[0, words] - 2.5 - WORD_COST * words - spelling, Kind.DEFINITION_ALONE.value, 0, words)
    for edge in range(1, words):
        first, last = _defined(desk, 0, edge), _defined(desk, edge, words)
        _note(alone, first - WORD_COST * (words - edge) - spelling, Kind.DEFINITION_ALONE.value, 0, edge)
        _note(alone, last - WORD_COST * edge - spelling, Kind.DEFINITION_ALONE.value, edge, words)
        for second in range(edge, min(edge + 3, words)):
            both = first + desk.roles[Role.LINK.value, edge, second] + _defined(desk, second, words)
            if _note(twice, both - prior - spelling - _DOUBLE_COST, Kind.DOUBLE.value, 0, edge):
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
    length = desk.length
    desk.count, desk.limit = PIECE_NODES, ALL_NODES - 1
    for side in range(2):
        for place in range(length):
            letter = spelling[length - place if side else place + 1]
            desk.hashes[side, place + 1] = desk.hashes[side, place] * BASE + letter
            desk.bags[side, place + 1] = desk.bags[side, place] + BAG_KEYS[letter]
    for reading in range(len(desk.readings)):
        desk.readings[reading].score, desk.readings[reading].root = NEVER, 0
    _score_definitions(desk, known, entry)
    _score_outsides(desk)
    _read_without_wordplay(desk, known.entries[entry].prior[AS_DEFINITION])
    for size in range(1, length + 1):
        for start in range(length + 1 - size):
            for side in range(1, -1, -1):
                first = length - start - size if side else start
                _fill_cell(desk, known, side, first, first + size)
            if size > 1:
                _reverse(desk, cell_at(0, start, start + size), cell_at(1, length - start - size, length - start))
    best, row = desk.readings[WITH_WORDPLAY], desk.cells[cell_at(0, 0, length)]
    for place in range(1, row[0] + 1):
        node = desk.nodes[row[place]]
        rest = desk.outside[node.start, node.end]
        if _note(best, node.score + rest.score, rest.kind, rest.start, rest.end):
            best.root = row[place]
    _find_parts(desk)
    _list_tree(desk, best.root)
