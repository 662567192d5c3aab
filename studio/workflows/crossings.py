"""Crossing answers as evidence for each other."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping

from studio.puzzle import Position
from studio.workflows.lights import Chances, Light

_SWEEPS = 4


def weigh(options: Mapping[Light, Chances], open_cells: set[Position]) -> dict[Light, Chances]:
    """Each answer's chance once the crossing lights have had their say, by belief propagation.

    A light tells each open cell how much likelier than usual it makes each letter. Its answer may also be none of its
    options, and that share supports every letter alike.
    """
    counts = Counter(letter for chances in options.values() for answer in chances for letter in answer)
    usual = {letter: (count + 10) / (counts.total() + 260) for letter, count in counts.items()}
    told: dict[Position, dict[Light, tuple[float, Chances]]] = defaultdict(dict)
    beliefs: dict[Light, Chances] = {}
    for light, chances in list(options.items()) * _SWEEPS:
        unknown = max(1 - sum(chances.values()), 0.01)
        support = {answer: [1.0] * len(answer) for answer in chances}
        for place, cell in enumerate(light.cells):
            for base, odds in (said for other, said in told[cell].items() if other is not light):
                for answer, factors in support.items():
                    factors[place] = base + odds.get(answer[place], 0.0)
        weights = {answer: chances[answer] * math.prod(factors) for answer, factors in support.items()}
        total = unknown + sum(weights.values())
        beliefs[light] = {answer: weight / total for answer, weight in weights.items()}
        for place, cell in enumerate(light.cells):
            if cell in open_cells:
                shares: Chances = defaultdict(float)
                for answer, weight in weights.items():
                    shares[answer[place]] += weight / support[answer][place]
                total = unknown + sum(shares.values())
                told[cell][light] = unknown / total, {each: shares[each] / total / usual[each] for each in shares}
    return beliefs
