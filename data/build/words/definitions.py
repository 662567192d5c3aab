"""WordNet's definitions, as lines for `studio.words.definitions`."""

from collections.abc import Iterable, Iterator

from data.build.words import wordnet

_SENSES_KEPT = 4
_PART_NAMES = {"adj": "adjective", "adv": "adverb"}


def definition_rows(entries: Iterable[str]) -> Iterator[tuple[str, ...]]:
    """For each entry, its main senses and the base forms whose senses it shares."""
    for entry in sorted(entries):
        senses = [sense for sense in wordnet.senses().get(entry, ()) if not sense.synset.is_offensive]
        for sense in sorted(senses, key=lambda sense: (not sense.written.islower(), sense.rank))[:_SENSES_KEPT]:
            yield entry, sense.written, _PART_NAMES.get(sense.synset.part, sense.synset.part), sense.synset.definition
        yield from ((entry, base) for base in wordnet.base_forms(entry) if base in wordnet.senses())
