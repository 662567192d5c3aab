"""The kernel that lists the strings a clue could give, before any answer is in view.

These are the leaves, and all that is made by cutting, editing, jumbling or pronouncing them. Charades, containers and
reversals wait for a candidate: see `chart`.
"""

import numpy as np

from studio.cryptic.cuts import select, trim
from studio.cryptic.drafts import FIRST_PIECE, MOST_REMOVED
from studio.cryptic.edits import edit, list_shorts, rearrange
from studio.cryptic.jumbles import add_anagrams
from studio.cryptic.kernels import inner
from studio.cryptic.layout import (
    LONGEST_PHRASE,
    PIECE_NODES,
    Desk,
    Knowledge,
    Role,
)
from studio.cryptic.leaves import add_literal, add_synonyms, add_words
from studio.cryptic.roles import score_roles
from studio.cryptic.sounds import pronounce
from studio.support.kernels import kernel


@inner
def _clear(desk: Desk) -> None:
    for index in range(desk.filled_count):
        slot = desk.slots[desk.filled[index]]
        slot.key, slot.value = 0, 0
    desk.filled_count, desk.count, desk.limit = 0, FIRST_PIECE, PIECE_NODES - 1


@kernel
def list_pieces(desks: np.ndarray, known: Knowledge) -> None:
    """Read the clue that is on the desk."""
    desk = desks[0]
    _clear(desk)
    score_roles(desk, known)
    for start in range(desk.words):
        for end in range(start + 1, desk.words + 1):
            if desk.offsets[end] - desk.offsets[start] <= desk.length + MOST_REMOVED:
                add_words(desk, Role.FODDER.value, start, end)
    words_end = desk.count
    for word in range(desk.words):
        add_literal(desk, known, word, word + 1)
    for start in range(desk.words):
        for end in range(start + 1, min(start + LONGEST_PHRASE, desk.words) + 1):
            if end > start + 1 and (desk.glued[start + 1] or (end == start + 2 and desk.clitic[start + 1])):
                add_literal(desk, known, start, end)
            add_synonyms(desk, known, start, end)
    leaves_end = desk.count
    for start in range(desk.words):
        for end in range(start + 1, min(start + desk.length + 2, desk.words) + 1):
            select(desk, start, end)
    list_shorts(desk, desk.count)
    pronounce(desk, known, words_end, leaves_end)
    for index in range(FIRST_PIECE, leaves_end):
        trim(desk, index)
        edit(desk, index)
        rearrange(desk, index)
    add_anagrams(desk, words_end)
