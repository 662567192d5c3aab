"""Kernels that score every span of the clue in every role."""

import math

from studio.cryptic.kernels import inner
from studio.cryptic.layout import (
    CUE_CHOICES,
    DIMENSIONS,
    FIRST_CUE,
    LONGEST_PHRASE,
    NEVER,
    ROLE_STEP,
    ROLES,
    WORD_COST,
    Desk,
    Knowledge,
    Role,
)

_PAUSE_COST = 2.5  # For a phrase that runs over a comma.
_WRONG_WAY_COST = 4.0  # For "up" in an across clue.
_CUE_REACH = 5
_WORD_BY_WORD = (Role.LITERAL.value, Role.FODDER.value, Role.SOURCE.value, Role.LINK.value, Role.JOIN.value)


@inner
def _score_phrase(desk: Desk, known: Knowledge, start: int, end: int) -> None:
    phrase, pauses, wrong_way = desk.phrases[start, end], 0, False
    for word in range(start, end):
        pauses += desk.pause[word] * (word > start)
        wrong_way |= desk.wrong_way[word] > 0
    listed = phrase >= 0 or end == start + 1
    for role in range(ROLES):
        stored = known.roles[phrase, role]
        desk.roles[role, start, end] = stored * ROLE_STEP - _PAUSE_COST * pauses if listed and stored < 255 else NEVER
    if wrong_way:
        desk.roles[Role.REVERSAL.value, start, end] -= _WRONG_WAY_COST
    if end > start + 1:
        _score_from_words(desk, start, end, _PAUSE_COST * pauses)


@inner
def _score_from_words(desk: Desk, start: int, end: int, cost: float) -> None:
    roles = desk.roles
    for role in _WORD_BY_WORD:
        roles[role, start, end] = roles[role, start, end - 1] + roles[role, end - 1, end]
    # Once one word is fodder, the next is likely to be.
    roles[Role.FODDER.value, start, end] += 0.9
    roles[Role.SOURCE.value, start, end] += 1.2
    built = roles[Role.OPENS.value, start, start + 1] + roles[Role.CLOSES.value, end - 1, end] + 0.8 - cost
    for word in range(start + 1, end - 1):
        built += roles[Role.CONTINUES.value, word, word + 1] + 0.6
    roles[Role.DEFINITION.value, start, end] = max(roles[Role.DEFINITION.value, start, end], built)
    if end - start <= LONGEST_PHRASE:
        # A joining word at either end is more likely to be just that.
        joins = max(roles[Role.JOIN.value, start, start + 1], roles[Role.JOIN.value, end - 1, end]) > -3
        roles[Role.SYNONYM.value, start, end] = max(roles[Role.SYNONYM.value, start, end], built - 1.0 - 1.5 * joins)


@inner
def _set_query(desk: Desk, known: Knowledge, start: int, end: int) -> None:
    scale = 1 / math.sqrt(end - start)
    own = known.phrases[desk.phrases[start, end]].vector if end > start + 1 else -1
    for axis in range(DIMENSIONS):
        total = 0
        for word in range(start, end):
            total += known.vectors[known.phrases[desk.phrases[word, word + 1]].vector, axis]
        desk.queries[start, end, axis] = min(max(round(total * scale) + known.vectors[own, axis], -127), 127)


@inner
def _find_cues_between(desk: Desk, role: int) -> None:
    joins = desk.roles[Role.JOIN.value]
    for size in range(desk.words + 1):
        for start in range(desk.words + 1 - size):
            end = start + size
            best = desk.between[role, start, end]
            best.score, best.start, best.end = desk.roles[role, start, end] if size else NEVER, start, end
            for drop_first in range(2 if 1 < size <= _CUE_REACH else 0):
                cue = desk.between[role, start + drop_first, end - 1 + drop_first]
                score = cue.score + (joins[start, start + 1] if drop_first else joins[end - 1, end])
                if score > best.score:
                    best.score, best.start, best.end = score, cue.start, cue.end
            if size:
                desk.strongest[role] = max(desk.strongest[role], desk.roles[role, start, end])


@inner
def _find_cues_beside(desk: Desk, role: int, side: int, position: int) -> None:
    """Keep the best few cues that end at, or start from, `position`, each reaching a different distance."""
    choices = desk.beside[role, side, position]
    for choice in range(CUE_CHOICES):
        choices[choice].score = NEVER
    merits = desk.gains[0]
    merits[:CUE_CHOICES] = NEVER
    for size in range(1, min(_CUE_REACH, desk.words - position if side else position) + 1):
        start, end = (position, position + size) if side else (position - size, position)
        cue = desk.between[role, start, end]
        worst = 0
        for choice in range(CUE_CHOICES):
            worst = choice if merits[choice] < merits[worst] else worst
        value = cue.score + 0.5 * WORD_COST * size
        if (cue.end == end if side else cue.start == start) and cue.score > -12 and value > merits[worst]:
            choices[worst], merits[worst] = cue, value


@inner
def score_roles(desk: Desk, known: Knowledge) -> None:
    """Fill in the desk's roles, queries and cues."""
    for start in range(desk.words + 1):
        for role in _WORD_BY_WORD:
            desk.roles[role, start, start] = 0
    for size in range(1, desk.words + 1):
        for start in range(desk.words + 1 - size):
            _score_phrase(desk, known, start, start + size)
            _set_query(desk, known, start, start + size)
    for start in range(desk.words):
        for end in range(start + 1, desk.words + 1):
            if desk.glued[start] or desk.glued[end]:
                for role in range(ROLES):
                    desk.roles[role, start, end] = NEVER
    for role in range(FIRST_CUE, ROLES):
        desk.strongest[role] = NEVER
        _find_cues_between(desk, role)
        for position in range(desk.words + 1):
            for side in range(2):
                _find_cues_beside(desk, role, side, position)
