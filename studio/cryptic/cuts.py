"""Kernels for the devices that keep some letters by their position: selections, hidden words and trims."""

from studio.cryptic.drafts import LIKELY_CUE, blank, cut, offer, write
from studio.cryptic.kernels import inner
from studio.cryptic.layout import (
    Desk,
    Role,
)
from studio.cryptic.leaves import add_words


@inner
def _select_from_each(desk: Desk, source: int, role: int) -> None:
    """Offer the first, last, outer or middle letters of every word of a span."""
    node = desk.nodes[source]
    if desk.clitic[node.start] or (desk.clitic[node.end - 1] and role != Role.LAST.value):
        return
    draft = blank(desk, source, 0, 0.0)
    for word in range(node.start, node.end):
        joined = word + 1 < node.end and desk.clitic[word + 1] > 0
        start = desk.offsets[word] - desk.offsets[node.start]
        end = desk.offsets[word + 1 + joined] - desk.offsets[node.start]
        if desk.clitic[word]:
            continue
        if end - start < (3 if role in (Role.OUTER.value, Role.MIDDLE.value) else 1):
            return
        if role == Role.MIDDLE.value:
            write(desk, draft, source, (start + end - 1) // 2, (start + end) // 2 + 1)
        if role in (Role.FIRST.value, Role.OUTER.value):
            write(desk, draft, source, start, start + 1)
        if role in (Role.LAST.value, Role.OUTER.value):
            write(desk, draft, source, end - 1, end)
    offer(desk, draft, role)


@inner
def _hide(desk: Desk, source: int, first_word: int, last_word: int) -> None:
    """Offer each run as long as the answer that touches a span's first and last words, which have these lengths."""
    length = desk.nodes[source].length
    for start in range(max(0, length - last_word + 1 - desk.length), min(first_word, length - desk.length + 1)):
        flush = (start == 0) + (start + desk.length == length)
        if flush < 2:
            cut(desk, source, Role.HIDDEN.value, start, start + desk.length, 1.0 + 1.5 * flush)


@inner
def select(desk: Desk, start: int, end: int) -> None:
    source = add_words(desk, Role.SOURCE.value, start, end)
    if not source:
        return
    length = desk.nodes[source].length
    for role in range(Role.FIRST.value, Role.MIDDLE.value + 1):
        if role <= Role.LAST.value or end - start <= 3:
            _select_from_each(desk, source, role)
    if 3 <= length <= 2 * desk.length + 1:
        for parity in range(2):
            draft = blank(desk, source, 0, 0.7)
            for place in range(parity, length, 2):
                write(desk, draft, source, place, place + 1)
            offer(desk, draft, Role.ALTERNATE.value)
    if end - start == 1 and length > 3:
        cut(desk, source, Role.FIRST.value, 0, 2, 4.0)
        cut(desk, source, Role.LAST.value, length - 2, length, 4.5)
    if end - start <= 2:
        for margin in range(2, (length - 1) // 2):
            cut(desk, source, Role.MIDDLE.value, margin, length - margin, 2.0)
    first_word, last_word = desk.offsets[start + 1] - desk.offsets[start], desk.offsets[end] - desk.offsets[end - 1]
    _hide(desk, source, first_word, last_word)
    if desk.length < length < desk.length + first_word + last_word and desk.strongest[Role.REVERSAL.value] > LIKELY_CUE:
        draft, first = blank(desk, source, 0, 0.0), desk.count
        for place in range(length - 1, -1, -1):
            write(desk, draft, source, place, place + 1)
        offer(desk, draft, Role.REVERSAL.value)
        for turned in range(first, desk.count):
            _hide(desk, turned, last_word, first_word)


@inner
def trim(desk: Desk, source: int) -> None:
    node = desk.nodes[source]
    length, half = node.length, node.length // 2
    if length < 3 or (node.fodder and node.end - node.start > 2):
        return
    cut(desk, source, Role.CURTAIL.value, 0, length - 1, 0.0)
    cut(desk, source, Role.BEHEAD.value, 1, length, 0.0)
    cut(desk, source, Role.PEEL.value, 1, length - 1, 0.0)
    if length > 3:
        cut(desk, source, Role.GUT.value, half + 1, (length - 1) // 2, 0.0)
    if length > 4 and not node.fodder:
        cut(desk, source, Role.CURTAIL.value, 0, length - 2, 3.0)
        cut(desk, source, Role.BEHEAD.value, 2, length, 4.5)
    if length % 2 == 0:
        cut(desk, source, Role.HALF.value, 0, half, 0.4)
        cut(desk, source, Role.HALF.value, half, length, 1.1)
    if node.role == Role.SYNONYM.value:
        cut(desk, source, Role.OUTER.value, length - 1, 1, 0.0 if length == 3 else 3.0)
