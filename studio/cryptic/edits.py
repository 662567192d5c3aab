"""Kernels for the devices that delete, replace, move or swap letters."""

from studio.cryptic.drafts import (
    DRAFT,
    FIRST_PIECE,
    LIKELY_CUE,
    MOST_REMOVED,
    anagram_cost,
    blank,
    finish,
    offer,
    write,
)
from studio.cryptic.kernels import inner
from studio.cryptic.layout import (
    LETTER_COST,
    WORD_COST,
    Desk,
    Record,
    Role,
)
from studio.cryptic.nodes import (
    cue_between,
    cue_pair,
    gap_score,
    merit,
    overlap,
)


@inner
def _move(desk: Desk, draft: Record, start: int, size: int, to: int) -> None:
    """Offer the draft's main child with `size` letters from `start` moved, so that `to` letters come before them."""
    source, length = draft.main, desk.nodes[draft.main].length
    low, middle, high = (to, start, start + size) if to < start else (start, start + size, to + size)
    write(desk, draft, source, 0, low)
    write(desk, draft, source, middle, high)
    write(desk, draft, source, low, middle)
    write(desk, draft, source, high, length)
    offer(desk, draft, Role.MOVE.value)


@inner
def rearrange(desk: Desk, source: int) -> None:
    node = desk.nodes[source]
    length = node.length
    if node.fodder or not max(3, desk.length - 4) <= length <= desk.length or node.mask & ~desk.allowed:
        return
    if desk.strongest[Role.MOVE.value] > LIKELY_CUE:
        for size in range(1, length):
            _move(desk, blank(desk, source, 0, 1.0 if size in (1, length - 1) else 2.5), 0, size, length - size)
        for place in range(1, length - 1):
            _move(desk, blank(desk, source, 0, 3.5), 0, 1, place)
            _move(desk, blank(desk, source, 0, 3.5), length - 1, 1, place)
    if desk.strongest[Role.SWAP.value] > LIKELY_CUE:
        for low in range(length - 1):
            for high in range(low + 1, length if length == desk.length else 0):
                if desk.texts[source, low] != desk.texts[source, high]:
                    draft = blank(desk, source, 0, 1.0 if low + high == length - 1 else 3.5)
                    write(desk, draft, source, 0, length)
                    desk.texts[DRAFT, low], desk.texts[DRAFT, high] = (
                        desk.texts[source, high],
                        desk.texts[source, low],
                    )
                    offer(desk, draft, Role.SWAP.value)


@inner
def _occurs_at(desk: Desk, whole: int, part: int, start: int) -> bool:
    place = 0
    while place < desk.nodes[part].length and desk.texts[whole, start + place] == desk.texts[part, place]:
        place += 1
    return place == desk.nodes[part].length


@inner
def _offer_deletion(desk: Desk, draft: Record) -> None:
    first = desk.count
    cue_pair(desk, draft, Role.WITHOUT.value)
    finish(desk, first)


@inner
def _delete_scattered(desk: Desk, whole: int, part: int) -> None:
    """From letters that will be jumbled, take away others wherever they stand."""
    taken = 0
    for wanted in range(desk.nodes[part].length):
        place = 0
        while taken >> place & 1 or desk.texts[whole, place] != desk.texts[part, wanted]:
            place += 1
            if place == desk.nodes[whole].length:
                return
        taken |= 1 << place
    draft = blank(desk, whole, part, 0.0)
    for place in range(desk.nodes[whole].length):
        if not taken >> place & 1:
            write(desk, draft, whole, place, place + 1)
    if draft.jumbled:
        draft.score += anagram_cost(desk, desk.nodes[whole].length) - anagram_cost(desk, draft.length)
    _offer_deletion(desk, draft)


@inner
def _replace(desk: Desk, whole: int, old: int, start: int) -> None:
    """Offer "whole with new for old" and "whole, old becoming new", the change coming before or after the whole."""
    node, gone = desk.nodes[whole], desk.nodes[old]
    for short in range(desk.short_count):
        new = desk.shorts[short]
        added = desk.nodes[new]
        if overlap(added, node) or overlap(added, gone) or (added.start < node.start) != (gone.start < node.start):
            continue
        role = Role.REPLACES.value + (gone.start < added.start)
        cue = desk.between[role, min(added.end, gone.end), max(added.start, gone.start)]
        if cue.score > LIKELY_CUE - 1.5 and added.mask != gone.mask:
            draft, first = blank(desk, old, new, -node.score), desk.count
            draft.score += gap_score(desk, node, draft)
            draft.start, draft.end, draft.third = min(draft.start, node.start), max(draft.end, node.end), whole
            draft.fodder = draft.jumbled = False
            write(desk, draft, whole, 0, start)
            write(desk, draft, new, 0, added.length)
            write(desk, draft, whole, start + gone.length, node.length)
            cue_between(desk, draft, role, 0.5)
            finish(desk, first)


@inner
def edit(desk: Desk, whole: int) -> None:
    """Offer a node with a short piece that the clue names deleted, replaced or moved."""
    node = desk.nodes[whole]
    for short in range(desk.short_count if node.length > 1 else 0):
        part = desk.shorts[short]
        piece = desk.nodes[part]
        if piece.mask & ~node.mask or node.mask & ~(piece.mask | desk.allowed) or piece.length >= node.length:
            continue
        if overlap(node, piece) or merit(node) + merit(piece) - 2 * LETTER_COST * piece.length < -desk.slack - 3:
            continue
        if node.fodder or node.jumbled:
            if 3 < node.length - piece.length <= desk.length:
                _delete_scattered(desk, whole, part)
            continue
        for start in range(node.length - piece.length + 1):
            if _occurs_at(desk, whole, part, start):
                _edit_at(desk, whole, part, start)


@inner
def _edit_at(desk: Desk, whole: int, part: int, start: int) -> None:
    node, piece = desk.nodes[whole], desk.nodes[part]
    draft = blank(desk, whole, part, 0.0)
    write(desk, draft, whole, 0, start)
    write(desk, draft, whole, start + piece.length, node.length)
    _offer_deletion(desk, draft)
    if node.length > 2 and node.length >= desk.length - 4:
        _replace(desk, whole, part, start)
    if node.length == desk.length and desk.strongest[Role.MOVE.value] > LIKELY_CUE:
        for to in range(node.length - piece.length + 1):
            if to != start:
                _move(desk, blank(desk, whole, part, 1.0 - gap_score(desk, node, piece)), start, piece.length, to)


@inner
def list_shorts(desk: Desk, end: int) -> None:
    """List the short, likely pieces: those that may be deleted, swapped in or added to fodder."""
    desk.short_count = 0
    for index in range(FIRST_PIECE, end):
        node = desk.nodes[index]
        plain = node.role == Role.LITERAL.value or node.role == Role.SYNONYM.value
        selected = Role.FIRST.value <= node.role <= Role.MIDDLE.value and node.length <= 2
        likely = node.score + WORD_COST * (node.end - node.start) > (-3.5 if plain else -1.5)
        if (plain or selected) and likely and node.length <= MOST_REMOVED and desk.short_count < len(desk.shorts):
            desk.shorts[desk.short_count] = index
            desk.short_count += 1
