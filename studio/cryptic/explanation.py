"""A tree in plain English: the definition, then one sentence for each step, from the inside out."""

from collections.abc import Iterator

from studio.cryptic.answer import Completeness
from studio.cryptic.clue import Clue
from studio.cryptic.derivation import Derivation
from studio.cryptic.tidying import excerpt_of
from studio.cryptic.tree import Device, Excerpt, Node, insertion_point

_SELECTIONS = {
    Device.FIRST: "first",
    Device.LAST: "last",
    Device.OUTER: "outer",
    Device.MIDDLE: "middle",
    Device.ALTERNATE: "alternate",
}
_ACTIONS = {
    Device.ANAGRAM: "signals an anagram of {all}",
    Device.REVERSAL: "reverses {0}",
    Device.HIDDEN: "signals a word hidden in {0}",
    Device.BEHEAD: "removes the start of {0}",
    Device.CURTAIL: "removes the end of {0}",
    Device.PEEL: "removes both ends of {0}",
    Device.GUT: "removes the middle of {0}",
    Device.HALF: "takes half of {0}",
    Device.DELETION: "removes {1} from {0}",
    Device.SUBSTITUTION: "puts {2} in place of {1} in {0}",
    Device.SWAP: "swaps two letters of {0}",
    Device.HOMOPHONE: "signals what sounds like {all}",
    Device.SPOONERISM: "swaps the opening sounds of {all}",
}


def quoted(excerpt: Excerpt | None) -> str:
    """Clue words in quotation marks."""
    return f"“{excerpt.text.replace('_', ' ')}”" if excerpt else ""


def _is_plain_charade(node: Node) -> bool:
    return node.device is Device.CHARADE and not node.indicator


def _name(node: Node) -> str:
    """How a sentence refers to a node. A leaf brings its clue words; other nodes had a sentence of their own."""
    if _is_plain_charade(node):
        return " + ".join(map(_name, node.children))
    if node.device is Device.LITERAL:
        return quoted(node.words)
    return f"{node.letters} ({quoted(node.words)})" if node.words else node.letters


def _speaks_of_first(node: Node) -> bool:
    """Whether the indicator tells where the first child goes. "A holding B" and "B, A holding" both speak of A."""
    first, second = (min(leaf.words.start for leaf in part.walk() if leaf.words) for part in node.children)
    between = node.indicator is not None and min(first, second) < node.indicator.start < max(first, second)
    return (first < second) == between


def _action(node: Node) -> str:
    names = [_name(child) for child in node.children]
    if node.device in _SELECTIONS:
        return f"takes the {_SELECTIONS[node.device]} letter{'s' * (len(node.letters) > 1)} of {names[0]}"
    if node.device is Device.MOVE:
        return f"moves {names[1]} within {names[0]}" if names[1:] else f"moves part of {names[0]}"
    if node.device in (Device.CONTAINER, Device.CHARADE):
        ahead, behind = ("around", "inside") if node.device is Device.CONTAINER else ("before", "after")
        in_order = _speaks_of_first(node)
        return f"puts {names[0]} {ahead} {names[1]}" if in_order else f"puts {names[1]} {behind} {names[0]}"
    return _ACTIONS[node.device].format(*names, all=" + ".join(names))


def _result(node: Node) -> str:
    if node.device is Device.CONTAINER:
        at, (outer, inner) = insertion_point(node), (child.letters for child in node.children)
        return f"{outer[:at]}({inner}){outer[at:]}"
    return node.letters


def _steps(node: Node) -> Iterator[str]:
    source = node.children[0] if node.children else node
    if node.device is Device.HIDDEN and source.device is Device.REVERSAL:
        cues = f"{quoted(node.indicator)} and {quoted(source.indicator)}"
        yield f"{cues} signal a word hidden backwards in {_name(source.children[0])}: {node.letters}."
        return
    for child in node.children:
        yield from _steps(child)
    if node.indicator:
        yield f"{quoted(node.indicator)} {_action(node)}: {_result(node)}."


def _reservations(derivation: Derivation) -> Iterator[str]:
    vouched = completeness_of(derivation) is Completeness.FULL
    for node in derivation.tree.walk():
        if node.doubtful and node.indicator:
            yield f"{quoted(node.indicator)} is not a usual indicator for this."
        elif node.doubtful and not (vouched and node.device is Device.DEFINITION):
            yield f"That {quoted(node.words)} can mean {node.letters} is a guess."
    if derivation.unused:
        yield f"Not accounted for: {', '.join(map(quoted, derivation.unused))}."


def _partial_steps(wordplay: Node) -> Iterator[str]:
    found = [part for part in wordplay.children if part.device is not Device.UNEXPLAINED]
    missing = [part.letters for part in wordplay.children if part.device is Device.UNEXPLAINED]
    yield "The wordplay is only partly explained."
    yield from _steps(wordplay)
    yield f"It may use {' and '.join(map(_name, found))}, but nothing found gives {' or '.join(missing)}."


def completeness_of(derivation: Derivation) -> Completeness:
    """How much of the clue a derivation accounts for. Full wordplay vouches for a definition that is a guess."""
    tree = derivation.tree
    if len(tree.children) == 1:
        return Completeness.DEFINITION_ONLY
    steps = tree if tree.device is Device.DOUBLE_DEFINITION else tree.children[1]
    gaps = any(node.doubtful or node.device is Device.UNEXPLAINED for node in steps.walk())
    return Completeness.PARTIAL if gaps or derivation.unused else Completeness.FULL


def explain(derivation: Derivation, clue: Clue) -> str:
    """The explanation, which says what is missing or doubtful."""
    tree = derivation.tree
    definition, last = tree.children[0], tree.children[-1]
    opening = f"Definition: {quoted(definition.words)}."
    if tree.device is Device.DOUBLE_DEFINITION:
        sentences = [f"Double definition: {quoted(definition.words)} and {quoted(last.words)}."]
    elif last is definition and definition.words == excerpt_of(clue, 0, len(clue.words)):
        return "No wordplay was found. This rests on the definition alone, reading the whole clue as one."
    elif last is definition:
        sentences = [opening, "No wordplay was found, so this rests on the definition alone."]
    elif any(node.device is Device.UNEXPLAINED for node in last.children):
        sentences = [opening, *_partial_steps(last)]
    else:
        whole = "All-in-one: the whole clue is both definition and wordplay."
        sentences = [whole if tree.device is Device.ALL_IN_ONE else opening, *_steps(last)]
        if _is_plain_charade(last):
            sentences.append(f"{_name(last)} gives {last.letters}.")
    return " ".join([*sentences, *_reservations(derivation)])
