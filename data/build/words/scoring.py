"""Scores an entry from 1 to 100. At 50 and up it could appear in a newspaper; higher is more familiar."""

import itertools
import re

from data.build.words import decency, wordnet
from data.build.words.sources import (
    collaborative,
    common_pairs,
    common_size,
    labelled,
    name_size,
    scowl_sizes,
    variant_size,
    zipf,
)
from studio.words.lexicon import FUNCTION_WORDS, Lexicon

_LONGEST_LABELLED = 6  # Up to this length, what is no common word needs a label to reach the floor.
_DANGLING_END = frozenset({"A", "AN", "THE", "AND", "OR", "MY", "YOUR", "HIS", "ITS", "OUR", "THEIR", "BUT", "IM"})
_DANGLING_START = frozenset({"OF", "AND", "OR", "THAN", "A", "AN"})
_LOOSE_END = frozenset({"OF", "TO", "WITH", "FROM", "AS", "THAN"})
_CHANT = re.compile(r"(.{2,})\1{2,}|.*(OOO|UUU|RRRR).*")
_PARTICLES = frozenset({"UP", "DOWN", "IN", "OUT", "ON", "OFF", "OVER", "AWAY", "BACK", "INTO", "AT", "FOR", "BY"})


def candidates() -> set[str]:
    dictionary = (word for word, size in scowl_sizes("words").items() if size <= 70)
    listed = (word for word, score in collaborative().items() if score >= 25 or zipf(word) > 1.5)
    return {*dictionary, *listed, *labelled("good"), *labelled("fair")}


def score(entry: str, lexicon: Lexicon) -> int | None:
    """None for an entry that the list must not hold at all."""
    words = lexicon.split(entry)
    is_plain = common_size(entry) <= 50 or entry in labelled("good") or entry in labelled("fair")
    # A split can be wrong (PEN IS), so it counts against an entry only if the entry is not known to be something else.
    suspects = () if is_plain else words
    if decency.is_offensive(entry, suspects):
        return None
    merit = _labelled_score(entry) or _unlabelled_score(entry, words)
    if decency.is_unpleasant(entry, suspects):
        merit = min(merit, 20)
    elif len(suspects) > 1 and not labelled("risque").isdisjoint(suspects):
        merit = min(merit, 35)  # Some are innocent, but no rule tells which.
    return round(merit)


def _between(low: float, value: float, high: float) -> float:
    return max(low, min(value, high))


def _labelled_score(entry: str) -> float:
    if entry in labelled("good"):
        return _between(62, 56 + 3 * zipf(entry), 70) + 2 * (len(entry) - 3)
    if entry in labelled("fair"):
        return _between(50, 45 + 3 * zipf(entry), 57 if set(entry) & set("AEIOUY") else 52)
    return 44 if entry in labelled("weak") else 0


def _unlabelled_score(entry: str, words: tuple[str, ...]) -> float:
    listed = collaborative().get(entry, 0)
    if common_size(entry) <= 50:
        return _common_word_score(entry, listed)
    merit = max(_rare_word_score(entry, listed), _phrase_score(entry, words, listed), 10 + min(listed, 50) / 3)
    return min(merit, 42) if len(entry) <= _LONGEST_LABELLED or _is_noise(entry, words) else merit


def _is_noise(entry: str, words: tuple[str, ...]) -> bool:
    """A chant or a drawn-out cry, such as NONONONO or NOOONOOO, that no dictionary has."""
    return bool(_CHANT.fullmatch(entry)) and not _is_in_wordnet(entry, words)


def _familiarity(word: str) -> float:
    """The word's Zipf frequency, drawn towards its base form's: nobody finds ERASES obscure."""
    base = max(map(zipf, wordnet.base_forms(word)), default=0)
    return max(zipf(word), 0.6 * zipf(word) + 0.4 * min(base, zipf(word) + 2))


def _common_word_score(word: str, listed: int) -> float:
    merit = 56 + 14 * (min(_familiarity(word), 3.9) - 2) - (4 if common_size(word) > 35 else 0)
    merit += 3 if listed >= 75 else 0 if listed >= 45 else -8
    if wordnet.base_forms(word):
        merit -= 3 + 8 * (zipf(word) < 1.4 and len(word) <= _LONGEST_LABELLED)  # WEER and STALES exist only in grids.
    is_contraction = word not in scowl_sizes("words")  # ITLL is common in print, and ugly in a grid.
    return _between(30, merit + min(len(word) - 4, 4), 55 if len(word) == 2 else 68 if is_contraction else 92)


def _rare_word_score(word: str, listed: int) -> float:
    """For names, new words and dictionary words outside the common ones."""
    in_dictionary = min(common_size(word), name_size(word)) <= 70
    if variant_size(word) <= 70 and not in_dictionary:
        return 42
    merit = 50 + 12 * (_familiarity(word) - (2.2 if in_dictionary else 2.6))
    merit += 4 if listed >= 75 else 0 if listed >= 50 else -8
    return _between(28 if in_dictionary else 0, merit, 72 if listed >= 45 else 48)


def _phrase_score(entry: str, words: tuple[str, ...], listed: int) -> float:
    if len(words) < 2 or listed < 30 or common_size(entry) <= 80:
        return 0
    rarest = min(map(_familiarity, words))
    merit: float = 54 if listed >= 75 else 51 if listed >= 60 else 47 if listed >= 50 else 42 if listed >= 45 else 32
    merit += 3 * (listed >= 90) + _between(-12, 6 * (rarest - 3.3), 1)
    merit -= 3 * bool(wordnet.base_forms(words[-1]))  # The list holds the plural of nearly everything.
    if _is_in_wordnet(entry, words):
        merit += 14 if rarest > 3 else 4
    if all(pair in common_pairs() for pair in itertools.pairwise(words)):
        merit += 0 if _is_fragment(entry, words) else 8
    elif len(words) == 2 and words[1] in _PARTICLES:
        merit += 3
    merit += _between(0, 6 * (zipf(entry) - 1), 8)  # People also write it as one word.
    if words[-1] in _DANGLING_END or (words[0] in _DANGLING_START and len(entry) < 10):
        merit -= 16
    if all(word in FUNCTION_WORDS for word in words) or any(len(word) == 1 and word not in "AI" for word in words):
        merit -= 6
    return min(merit, 88)


def _is_fragment(entry: str, words: tuple[str, ...]) -> bool:
    """Nearly any word is often seen beside THE or OF, so that does not make THEHAND or SIGHTSOF a phrase."""
    is_loose = (words[0] == "THE" and len(words) == 2) or words[-1] in _LOOSE_END
    return is_loose and not _is_in_wordnet(entry, words)


def _is_in_wordnet(entry: str, words: tuple[str, ...]) -> bool:
    """Whether WordNet has the phrase, or has it with its first or last word uninflected."""
    forms = [entry]
    forms += [base + "".join(words[1:]) for base in wordnet.base_forms(words[0])]
    forms += ["".join(words[:-1]) + base for base in wordnet.base_forms(words[-1])]
    return any(not sense.written.isalpha() for form in forms for sense in wordnet.senses().get(form, ()))
