"""From a clue to candidates, and from their evidence to calibrated probabilities."""

from typing import NamedTuple

import numpy as np

from studio.cryptic.clue import Clue
from studio.cryptic.evidence import BY_PARTS
from studio.cryptic.layout import Source
from studio.cryptic.meaning import AS_DEFINITION
from studio.cryptic.parser import Parser
from studio.cryptic.shortlist import COVER, LEFT, MET, RIGHT, TOTAL
from studio.cryptic.tables import Arrays, Tables, decode

# How many candidates get a full parse: the best overall, by definition, and by wordplay.
_BY_TOTAL, _BY_DEFINITION, _BY_COVER = 220, 130, 30
_RANKED = 50


class Candidates(NamedTuple):
    """The answers worth ranking, with a row of features for each."""

    answers: list[str]
    entries: np.ndarray
    features: np.ndarray


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    return np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))


def fitting_entries(tables: Tables, clue: Clue) -> np.ndarray:
    """The entries that fit the pattern and the enumeration."""
    span = tables.of_length(len(clue.pattern))
    rows = slice(span.start, span.stop)
    fits = tables.facts["offered"][rows].copy()
    for place, letter in enumerate(clue.pattern if span else ""):
        if letter != ".":
            fits &= tables.known.spellings[rows, place + 1] == ord(letter) - 64
    if clue.lengths and span:
        fits &= _breaks_fit(tables, clue, np.arange(span.start, span.stop)) | _could_break(tables, clue, rows)
    return np.flatnonzero(fits) + span.start


def _breaks_fit(tables: Tables, clue: Clue, entries: np.ndarray) -> np.ndarray:
    if not clue.lengths:
        return np.ones(len(entries), bool)
    solid = (tables.facts["sources"][entries] & Source.SOLID > 0) & (clue.breaks == 0)
    return solid | (tables.facts["breaks"][entries].astype(np.int64) == clue.breaks)


def _could_break(tables: Tables, clue: Clue, rows: slice) -> np.ndarray:
    """Lists differ on "teapot", "tea-pot" and "tea pot", so allow a compound that is broken another way."""
    if len(clue.lengths) == 1:
        breaks, seen = tables.facts["breaks"][rows], tables.known.entries["seen"][rows]
        return (breaks & (breaks - 1) == 0) & ((seen > 0) | (tables.facts["sources"][rows] & Source.WORDNET > 0))
    letters, fits, start = tables.known.spellings[rows], np.arange(rows.stop - rows.start), 1
    for length in clue.lengths:
        fits = fits[tables.are_words(letters[fits, start : start + length])]
        start += length
    return np.isin(np.arange(len(letters)), fits)


def _entry_features(tables: Tables, clue: Clue, entries: np.ndarray) -> list[np.ndarray]:
    facts, records = tables.facts, tables.known.entries[entries]
    return [
        records["prior"][:, AS_DEFINITION],
        np.log1p(records["seen"]),
        records["seen"] > 0,
        *(facts[name][entries] for name in ("size", "list_score", "frequency")),
        *(facts["sources"][entries] & source > 0 for source in Source),
        _breaks_fit(tables, clue, entries),
    ]


def _clue_features(clue: Clue) -> list[float]:
    asks = "?" in clue.text[clue.words[-1].end :][:2]
    return [np.log(len(clue.words)), np.log(len(clue.pattern)), len(clue.lengths) > 1, asks]


def doubt_features(clue: Clue) -> np.ndarray:
    """What tells how likely the answer is to be none of the candidates."""
    known = len(clue.pattern) - clue.pattern.count(".")
    return np.array([*_clue_features(clue), min(known, 6) / 3, known / len(clue.pattern), known > 0], np.float32)


def find_candidates(parser: Parser, clue: Clue) -> Candidates:
    """Shortlist and parse. The clue stays on the parser's desk."""
    tables = parser.tables
    parser.read(clue)
    entries = fitting_entries(tables, clue)
    rough = parser.scan(entries)
    defined = rough[[LEFT, RIGHT]].max(axis=0) + 0.15 * rough[MET] + 0.2 * rough[COVER]
    lists = _best(rough[TOTAL], _BY_TOTAL), _best(defined, _BY_DEFINITION), _best(rough[COVER], _BY_COVER)
    chosen = np.unique(np.concatenate(lists))
    entries, rough = entries[chosen], rough[:, chosen]
    spellings = tables.known.spellings[entries]
    evidence = parser.weigh(spellings, entries)
    readings = evidence[:, : BY_PARTS + 1]
    promise = np.maximum(readings[:, :BY_PARTS].max(axis=1), (readings[:, 0] + readings[:, BY_PARTS]) / 2)
    kept = _best(promise + 0.2 * rough[MET], _RANKED)
    columns = [*evidence.T, *rough, promise, *_entry_features(tables, clue, entries)]
    columns += [np.full(len(entries), value) for value in _clue_features(clue)]
    answers = [decode(spellings[row, 1 : 1 + len(clue.pattern)]) for row in kept]
    return Candidates(answers, entries[kept], np.array(columns, np.float32).T[kept])


def _network(weights: Arrays, name: str, inputs: np.ndarray) -> np.ndarray:
    """The mean output of a few small networks, each with two hidden layers and a direct path."""
    scaled = np.clip((inputs - weights[f"{name}_mean"]) / weights[f"{name}_spread"], -6, 6)
    hidden = scaled
    for layer in range(2):
        hidden = np.maximum(hidden @ weights[f"{name}_weights_{layer}"] + weights[f"{name}_bias_{layer}"], 0)
    return (hidden @ weights[f"{name}_output"] + scaled @ weights[f"{name}_direct"]).mean(axis=0)[:, 0]


def probabilities(weights: Arrays, features: np.ndarray, doubt: np.ndarray) -> np.ndarray:
    """The chance that each candidate is right. What is left over is the chance that none is."""
    scores = np.append(_network(weights, "answer", features), _network(weights, "doubt", doubt[None]))
    odds = np.exp((scores - scores.max()).astype(float) * weights["sharpness"])
    return odds[:-1] / odds.sum()
