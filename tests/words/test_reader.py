import itertools
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.support.errors import InputError
from studio.support.files import decode
from studio.words import load_word_list, loading
from studio.words.reader import parse_word_list

CLEAN = {"CAFE": 60, "ICECREAM": 70, "DOG": 5}
LICENCE = "Copyright (c) 2020 Someone\nAll rights reserved.\n\nYou may copy this list, provided that\nyou keep this.\n"


def read(text):
    return dict(parse_word_list(text).items())


@pytest.mark.parametrize(
    "text",
    [
        "CAFE;60\nICECREAM;70\nDOG;5",
        "café ; 60\r\nIce-cream;70;a dessert\r\n\r\n# pets\r\ndog;5.5 # woof\r\n",
        "cafe 60\nice cream   70\ndog 5\n",
        "cafe\t60\rice cream\t70\rdog\t5\r",
        'word,score\ncafe,60\n"ice, cream","70"\n,\ndog,5\n',
        "My best words\n\nWord;Score\nCAFE;60\nICECREAM;70\nDOG;5\n",
        "60;cafe\n70;ice cream\n5;dog\n",
        "Id,Entry,Length,Score\n1,cafe,4,60\n2,ice cream,8,70\n3,dog,3,5\n",
        LICENCE + "\nCAFE;60\nICECREAM;70\nDOG;5\n",
    ],
)
def test_scored_lists_as_people_keep_them(text):
    assert read(text) == CLEAN


@pytest.mark.parametrize("heading", ["", "Words\n", "My best words\n\n", LICENCE + "-----\n", LICENCE + "\n"])
def test_a_heading_does_not_become_words(heading):
    assert read(heading + "cat\ndog\nemu\n") == {"CAT": 50, "DOG": 50, "EMU": 50}


@pytest.mark.parametrize(
    "lines", [["word", "ward", "cord"], ["ice cream", "cat", "dog"], ["copyright", "license", "all rights reserved"]]
)
def test_first_words_are_not_taken_for_a_heading(lines):
    assert len(read("\n".join(lines))) == 3


@pytest.mark.parametrize("line", ["1. {}", "12) {}", "• {}", "{}: a clue", '{} - a "clue"', "3. {} — a clue", "{} = x"])
def test_a_classroom_list_may_have_bullets_and_clues(line):
    words = parse_word_list("\n".join(map(line.format, ["cat", "guinea pig", "horse"])))
    assert dict(words.items()) == {"CAT": 50, "GUINEAPIG": 50, "HORSE": 50}


def test_rows_of_countless_fields_or_characters_do_not_hide_the_rest():
    words = parse_word_list("CAT;50" + ";1" * 4000 + "\nDOG;40\n" + "EMU;" * 3000)
    assert (dict(words.items()), words.report.skipped) == ({"CAT": 50, "DOG": 40}, 1)


def test_words_on_one_line():
    assert read("cat, ice cream, dog\n") == {"CAT": 50, "ICECREAM": 50, "DOG": 50}


def test_a_number_in_a_bare_list_is_no_score():
    assert read("cat\nApollo 13\ndog\nemu\n") == {"CAT": 50, "DOG": 50, "EMU": 50}


def test_skipped_lines_are_counted_with_their_places():
    words = parse_word_list(f"CAT;50\nR2D2;50\nA;50\nDOG;high\n{'Z' * 51};1\ncat;60\nЖУК;5\nEMU\n")
    assert dict(words.items()) == {"CAT": 60, "EMU": 50}
    assert [example.line for example in words.report.examples] == [2, 3, 4, 5, 7]
    assert words.report.skipped == 6
    assert "has digits: 1" in words.report.summary()


@given(
    st.dictionaries(st.text(string.ascii_uppercase, min_size=2, max_size=50), st.integers(0, 999), min_size=1),
    st.sampled_from(";,\t |:"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([str.upper, str.lower, str.title]),
)
def test_any_list_reads_back(entries, separator, newline, case):
    assert read(newline.join(f"{case(word)}{separator}{score}" for word, score in entries.items())) == entries


@given(st.text() | st.text('ab1 ;,"\t\n#-.'))
def test_any_text_gives_words_or_a_clear_error(text):
    try:
        assert all(word.isascii() and word.isupper() for word in read(text))
    except InputError as error:
        assert error.cause


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "é", "aîné", "ÉTÉ;5\n", "“hi” — x", "à b\nŒ€", "CAT\n" * 50_000 + "café"], ids=len
)
def test_decoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("content", [b"", b"12\n34\n", b"word,score\n", b"PK\x03\x04\x00\x00"])
def test_a_file_without_words_is_refused_by_name(tmp_path, content):
    (path := tmp_path / "list.txt").write_bytes(content)
    with pytest.raises(InputError, match=r"list\.txt"):
        load_word_list(path)


@pytest.fixture
def large_list(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSWORD_STUDIO_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "large.dict"
    path.write_text("R2D2;1\n" + "".join(f"{''.join(w)};7\n" for w in itertools.product("ABCDEFG", repeat=5)))
    return path


def test_the_cache_is_used_until_the_file_changes(large_list, monkeypatch):
    first = load_word_list(large_list)
    with monkeypatch.context() as patch:
        patch.setattr(loading, "parse_word_list", None)
        again = load_word_list(large_list)
    assert (again.fingerprint, again.report) == (first.fingerprint, first.report)
    large_list.write_text(large_list.read_text().replace("AAAAA;7", "AAAAA;8"))
    assert load_word_list(large_list).score("AAAAA") == 8


@pytest.mark.parametrize("damage", [lambda old: old[:100], lambda old: old[:900] + b"\x19" + old[901:]])
def test_a_damaged_cache_is_harmless(large_list, tmp_path, damage):
    fingerprint = load_word_list(large_list).fingerprint
    (cached,) = (tmp_path / "cache").rglob("*.npz")
    cached.write_bytes(damage(cached.read_bytes()))
    assert load_word_list(large_list).fingerprint == fingerprint


def test_an_unwritable_cache_is_harmless(large_list, tmp_path):
    (tmp_path / "cache").write_text("a file, not a folder")
    assert len(load_word_list(large_list)) == 7**5
