"""Compiling the kernels and indexing words ahead of need."""

from collections.abc import Iterable

from studio.fill.index import index_of
from studio.fill.kernels.assembly import read_words, set_up
from studio.fill.kernels.beliefs import update_beliefs
from studio.fill.kernels.search import run
from studio.fill.kernels.tables import index_bucket
from studio.support.kernels import is_cached, load
from studio.words import WordList, roots

_KERNELS = (index_bucket, set_up, run, update_beliefs, read_words)


def kernels_are_cached() -> bool:
    """Whether `warm_up` will be quick."""
    return all(map(is_cached, _KERNELS))


def warm_up(words: WordList | None = None, best: bool = False, lengths: Iterable[int] | None = None) -> None:
    """Compile the kernels or load them from the cache, and index `words`. Compiling holds the GIL for seconds."""
    for kernel in _KERNELS:
        load(kernel)
    if best:
        roots("WARM")  # Loads the lexicon.
    if words is not None:
        index_of(words, best).prepare(length + best for length in lengths or words.lengths)
