import pytest

from studio.words import DEFAULT_FLOOR, default_floor, define, load_word_list, roots, shared_roots


def test_size_and_floor():
    words = load_word_list(None)
    assert len(words) >= 250_000
    assert len(words.at_least(DEFAULT_FLOOR)) > 100_000
    assert (default_floor(None), default_floor("mine.dict")) == (50, None)


def test_familiar_entries_outrank_crosswordese():
    words = load_word_list(None)
    assert words.score("OCEAN") > words.score("ALEE") >= DEFAULT_FLOOR > words.score("ANOA")


def test_offence_is_judged_by_words_and_not_substrings():
    clean = load_word_list(None).at_least(DEFAULT_FLOOR)
    assert not [word for word in ("SHIT", "SHITTIER", "GYPPED", "HOLYSHIT", "RAPISTS", "HAULASS") if word in clean]
    assert all(word in clean for word in ("THERAPIST", "SPICED", "RACCOON", "ASSET", "COCKPIT", "SALTWATER"))


def test_grim_subjects_and_junk_are_under_the_floor():
    words = load_word_list(None)
    avoided = ("SLAVES", "GHETTO", "PEED", "GUNMEN", "NOOONOOO", "NONONONO", "THEBELT", "ORDEREDTO")
    assert all(words.score(word) < DEFAULT_FLOOR for word in avoided)
    assert all(words.score(word) >= DEFAULT_FLOOR for word in ("SPEED", "PEEL", "CANCER", "THEREALDEAL", "METHOD"))
    assert words.score("ITLL") < words.score("ITEM")


@pytest.mark.parametrize(
    "pair",
    ["EAT EATS", "EATS ATEIT", "RANAMOK RUNNER", "SEAWATER WATERS", "REUSE USED", "ICED ICECREAMROBOT", "ZORQ ZORQS"],
)
def test_shared_roots(pair):
    assert list(shared_roots(pair.split()).values()) == [[0, 1]]


@pytest.mark.parametrize(
    "pair",
    [
        *("EAT HEAT", "EAT GREAT", "CAR CARPET", "ACTUP SETUP", "SEE SEED", "NUMB NUMBER", "ATEASE TEASE", "ERA ERATO"),
        *("JUSTICE ICEBAGS", "BASICALLY ALLY", "FOOTAGE PACKAGE", "FRIENDSHIP SHIP"),
    ],
)
def test_accidental_overlaps(pair):
    first, second = pair.split()
    assert roots(first).isdisjoint(roots(second))


def test_definitions_follow_inflections_and_phrases():
    assert define("ate")[0][:2] == ("eat", "verb")
    assert "dessert" in define("ICECREAM")[0].text
    assert define("QQQQ") == define("") == []
