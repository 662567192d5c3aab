"""Swapping two letters: "deal swapping ends" is LEAD."""

from itertools import combinations

from studio.cryptic.bench import Bench
from studio.cryptic.device import Device
from studio.cryptic.tree import Node


def _make(bench: Bench) -> None:
    for source in bench.sources() if bench.is_likely else ():
        text = source.letters
        if len(text) == bench.length > 2 and not source.is_fodder and bench.allows(text):
            for low, high in combinations(range(len(text)), 2):
                if text[low] != text[high]:
                    swapped = text[:low] + text[high] + text[low + 1 : high] + text[low] + text[high + 1 :]
                    bench.offer(swapped, source, cost=1.0 if low + high == len(text) - 1 else 3.5)


def _verify(node: Node) -> bool:
    source = node.children[0].letters
    return sorted(source) == sorted(node.letters) and sum(map(str.__ne__, source, node.letters)) == 2


DEVICES = (
    Device(
        "SWAP",
        "letter swap",
        indicators="""swapping, swapped, swapping ends, switching, switched, exchanging, exchanged, changing places,
        swapping places, change of heart, with change of heart, twisted heart, transposed, ends swapped,
        switching ends""",
        make=_make,
        verify=_verify,
        sentence="swaps two letters of {0}",
    ),
)
