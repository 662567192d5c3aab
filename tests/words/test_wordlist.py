import pickle
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.words import WordList

scored = st.dictionaries(st.text("ABZ", min_size=2, max_size=5), st.integers(-5, 100))


@given(scored, st.integers(-10, 110))
def test_rows_are_best_first_then_alphabetical_and_respect_the_floor(entries, floor):
    words = WordList.of(entries).at_least(floor)
    kept = [(word, score) for word, score in entries.items() if score >= floor]
    assert list(words.items()) == sorted(kept, key=lambda pair: (len(pair[0]), -pair[1], pair[0]))
    assert {word: words.score(word) for word in entries} == dict.fromkeys(entries) | dict(kept)


def test_arrays_are_what_the_kernels_expect():
    words = WordList.of({"cab": 10, "a-ce": 70})
    assert words.letters(3).tolist() == [[0, 2, 4], [2, 0, 1]]
    assert (words.letters(3).dtype, words.scores(3).dtype) == (np.uint8, np.int32)
    assert words.at_least(20).letters(3).flags.c_contiguous
    assert words.letters(7).shape == (0, 7)
    with pytest.raises(ValueError, match="read-only"):
        words.letters(3)[0, 0] = 1


def test_trying_many_floors_keeps_only_the_lists_in_use():
    words = WordList.of({"CAB": 10, "ACE": 70})
    held, dropped = words.at_least(20), weakref.ref(words.at_least(30))
    words.at_least(40)
    assert dropped() is None and words.at_least(20) is held


def test_identity_and_fingerprint():
    words = WordList.of({"CAB": 10, "ACE": 70})
    assert words.at_least(20) is words.at_least(20)
    assert len(words.at_least(10**12)) == 0
    assert weakref.ref(words)() is words
    assert pickle.loads(pickle.dumps(words)).fingerprint == words.fingerprint
    assert words.fingerprint != WordList.of({"CAB": 11, "ACE": 70}).fingerprint
    assert words.at_least(20).fingerprint == WordList.of({"ACE": 70}).fingerprint
