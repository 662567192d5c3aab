from concurrent.futures import ThreadPoolExecutor

import pytest

from studio.support.errors import InputError
from studio.words import Layer, Library, load_word_list


@pytest.fixture
def lower(tmp_path):
    (path := tmp_path / "lower.dict").write_text("CAT;10\nDOG;20\nEMU;30\n")
    return path


@pytest.fixture
def upper(tmp_path):
    (path := tmp_path / "upper.dict").write_text("CAT;5\nYAK;60\n")
    return path


@pytest.fixture
def library(lower, upper):
    library = Library()
    library.switch_layer(None, False)
    library.add_layer(lower)
    library.add_layer(upper)
    return library


def stacked():
    return dict(Library().stack().words.items())


def test_it_starts_as_the_built_in_list():
    assert Library().stack().words is load_word_list(None)
    assert Library().default_floor() == 50


def test_the_top_enabled_layer_decides(library, lower, upper):
    assert stacked() == {"CAT": 5, "DOG": 20, "EMU": 30, "YAK": 60}
    assert library.default_floor() is None
    library.order_layers([lower])
    assert stacked()["CAT"] == 10
    library.switch_layer(lower, False)
    assert stacked() == {"CAT": 5, "YAK": 60}
    library.remove_layer(upper)
    assert library.layers() == [Layer(lower, False), Layer(None, False)]
    assert stacked() == {}


def test_edits_lie_on_top_and_can_be_undone(library):
    library.ban("dog")
    library.rescore("Emu", 1)
    library.rescore("ice cream", 80)
    assert stacked() == {"CAT": 5, "EMU": 1, "YAK": 60, "ICECREAM": 80}
    assert library.stack().words is library.stack().words
    library.forget("DOG")
    assert stacked()["DOG"] == 20
    with pytest.raises(InputError, match="digits"):
        library.ban("R2D2")


def test_windows_that_edit_at_once_lose_nothing():
    words = [first + second for first in "ABCDEFGH" for second in "ABCDE"]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda word: Library().ban(word), words))
    assert Library().edits() == dict.fromkeys(words)


def test_damage_costs_only_the_damaged_lines(library, user_folder):
    library.ban("DOG")
    for journal in user_folder.iterdir():
        journal.write_bytes(journal.read_bytes() + b'\n\xff\x00\n["order", []]\n[1, 2]\n["CA')
    library.ban("EMU")
    assert stacked() == {"CAT": 5, "YAK": 60}


def test_a_changed_or_missing_file_is_noticed(library, lower, upper):
    library.stack()
    upper.write_text("GNU;1\n")
    lower.unlink()
    assert stacked() == {"GNU": 1}
    assert "lower.dict" in library.stack().problems[Layer(lower)]


def test_export_never_overwrites_a_source(library, lower, tmp_path):
    library.ban("DOG")
    library.export(out := tmp_path / "out.dict")
    assert out.read_text() == "CAT;5\nEMU;30\nYAK;60\n"
    library.export(out, edits_only=True)
    assert out.read_text() == "DOG;0\n"
    with pytest.raises(InputError, match="never changed"):
        library.export(lower)
    assert lower.read_text() == "CAT;10\nDOG;20\nEMU;30\n"


def test_a_cancelled_export_leaves_the_old_file(tmp_path):
    (target := tmp_path / "all.dict").write_text("OLD;50\n")
    with pytest.raises(InputError, match="cancelled"):
        Library(tmp_path / "home").export(target, cancelled=lambda: True)
    assert [(path.name, path.read_text()) for path in tmp_path.glob("*all.dict*")] == [("all.dict", "OLD;50\n")]
