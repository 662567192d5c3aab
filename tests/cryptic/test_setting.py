import pytest

from studio import cryptic
from studio.cryptic import Completeness, Device
from studio.support.errors import InputError


def messages(clue, answer, **options):
    return [problem.message for problem in cryptic.check(clue, answer, **options).problems]


def test_a_sound_clue_has_no_problems():
    result = cryptic.check("Initially babies are naked", "bare")
    assert (result.problems, result.answer.completeness) == ((), Completeness.FULL)
    assert result.answer.score > 0.5


def test_points_at_an_unused_word():
    (problem,) = cryptic.check("Initially babies, giraffe, are naked (4)", "BARE").problems
    assert problem.words.text == "giraffe"


def test_points_at_anagram_letters_that_do_not_match():
    (problem,) = cryptic.check("Terribly cart house for band (9)", "orchestra").problems
    assert problem.words.text == "cart house"
    assert "has a spare U and lacks R" in problem.message


def test_points_at_a_wrong_enumeration():
    assert messages("Initially babies are naked (5)", "bare") == ["The enumeration should be (4)."]


def test_up_reverses_only_a_down_answer():
    clue = "Puddings going up under strain (8)"
    assert messages(clue, "stressed", down=True) == []
    assert "only in a down clue" in " ".join(messages(clue, "stressed", down=False))


def test_an_answer_need_be_in_no_list():
    assert cryptic.check("Zorblat scrambled for alien", "Blatzor").answer.devices == [Device.ANAGRAM]


@pytest.mark.parametrize("answer", ["", "123", "a" * 48])
def test_an_unusable_answer_is_refused(answer):
    with pytest.raises(InputError, match="answer"):
        cryptic.ideas(answer)
    with pytest.raises(InputError, match="answer"):
        cryptic.check("Naked (4)", answer)


def texts(answer, device, **options):
    return [idea.text for idea in cryptic.ideas(answer, limit=30, **options) if idea.device is device]


@pytest.mark.parametrize(
    ("answer", "device", "text"),
    [
        ("grenade", Device.ANAGRAM, "angered"),
        ("carpet", Device.CHARADE, "CAR + PET"),
        ("cart", Device.CONTAINER, "CAT around R"),
        ("stressed", Device.REVERSAL, "DESSERTS reversed"),
        ("rain", Device.HOMOPHONE, "sounds like REIGN"),
    ],
)
def test_ideas_include_the_obvious(answer, device, text):
    assert text in texts(answer, device)


def test_anagrams_use_exactly_the_letters():
    found = texts("lee shores", Device.ANAGRAM)
    assert any(" " in text for text in found)
    assert all(sorted(text.replace(" ", "")) == sorted("leeshores") for text in found)


def test_hosts_hide_the_answer_strictly_inside():
    found = texts("omega", Device.HIDDEN)
    assert found
    assert all("OMEGA" in text.replace(" ", "")[1:-1] for text in found)


def test_ideas_come_with_phrases_and_indicators_that_suit():
    ideas = cryptic.ideas("stressed", down=False)
    assert all(idea.indicators and all(part.phrases for part in idea.parts) for idea in ideas)
    cues = {word for idea in ideas if idea.device is Device.REVERSAL for cue in idea.indicators for word in cue.split()}
    assert cues and not cues & {"up", "rising", "raised"}
    assert "naked" in cryptic.definitions("bare")
