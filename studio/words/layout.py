"""Works out from a list's first lines how it is laid out: its heading, its separator and its columns."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

COMMENT_MARKS = ("#", "//")
NUMBER = re.compile(r"\s*[+-]?\d{1,15}(?:[.,]\d+)?(?:[eE][+-]\d\d?)?\s*")
LONGEST_LINE = 10_000
SAMPLE_LINES = 2000

_MOST_COLUMNS = 30
_SEPARATORS = (";", "\t", ",", "|", ":", "=", " ")
_UNSCORED_SEPARATORS = (*_SEPARATORS[:-1], " - ", " – ", " — ")
_WORD_COLUMN = re.compile(r"(words?|entry|entries|answers?|phrases?|terms?|word ?list)", re.IGNORECASE)
_SCORE_COLUMN = re.compile(r"(scores?|ratings?|values?|points)", re.IGNORECASE)
_RULE = re.compile(r"\s*[-=*_~]{3,}\s*")
_NOTICE = re.compile(
    r"©|\(c\)|copyright.*\d{4}|https?://|\bword ?list\b|rights reserved\.|licen[cs]ed under|\bmit licen[cs]e"
    r"|permission (is|to use)|\bthis (software|list|file|work)\b",
    re.IGNORECASE,
)


class Layout(NamedTuple):
    heading: int = 0  # Lines before the first entry.
    separator: str = ";"
    word_column: int = 0
    score_column: int | None = 1


def split_fields(line: str, separator: str) -> list[str]:
    """A line's fields. With spaces for a separator, only a final number is a field of its own."""
    if separator == " ":
        fields = line.rsplit(None, 1)
        return fields if fields and NUMBER.fullmatch(fields[-1]) else [line]
    if '"' in line and len(separator) == 1 and line.count('"') % 2 == 0:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))[:_MOST_COLUMNS]
    return line.split(separator, _MOST_COLUMNS)


def detect_layout(lines: Sequence[str]) -> Layout:
    """The layout that most of these first lines follow."""
    sample = {
        index: line.strip(" ")
        for index, line in enumerate(lines)
        if len(line) <= LONGEST_LINE and line.strip(" \t,;") and not line.lstrip().startswith(COMMENT_MARKS)
    }
    notice = _notice_length(sample)
    sample = {index: line for index, line in sample.items() if index >= notice}
    layout = _scored_layout(sample) or _unscored_layout(sample)
    return layout._replace(heading=max(layout.heading, notice))


def _notice_length(sample: dict[int, str]) -> int:
    """How many lines a licence or title takes up. It ends at a rule, or else with the last paragraph of prose."""
    indices = list(sample)
    if not any(_NOTICE.search(sample[index]) and _is_prose(sample[index]) for index in indices[:5]):
        return 0
    end, plain_run = 0, 0
    for index in indices:
        line = sample[index]
        if _RULE.fullmatch(line) and end:
            end, plain_run = index + 1, 0
            if not any(_NOTICE.search(sample.get(later, "")) for later in range(end, end + 5)):
                break
        elif _is_prose(line) and (_NOTICE.search(line) or len(line) > 55 or _ends_sentence(line, index == end)):
            end, plain_run = index + 1, 0
        elif (plain_run := plain_run + 1) > 5:
            break
    # The short last line of a paragraph belongs to it.
    return end + 1 if sample.get(end, "").endswith(".") and end + 1 not in sample else end


def _is_prose(line: str) -> bool:
    return " " in line.strip() and not re.search(r"[;\t]\s*\d+\s*(;|$)|,\d+$", line)


def _ends_sentence(line: str, follows_prose: bool) -> bool:
    return line.endswith((".", ":")) and (follows_prose or line.count(" ") > 3)


def _columns(fields: list[str]) -> tuple[int, int] | None:
    """Where a row has its word and its score: the first number after the word, or else the last before it."""
    numbers = [column for column, field in enumerate(fields) if NUMBER.fullmatch(field)]
    word = next((column for column, field in enumerate(fields) if field.strip() and column not in numbers), None)
    if word is None or not numbers:
        return None
    return word, next((column for column in numbers if column > word), numbers[-1])


def _scored_layout(sample: dict[int, str]) -> Layout | None:
    votes = Counter(
        (separator, columns)
        for separator in _SEPARATORS
        for line in sample.values()
        if separator in line and (columns := _columns(split_fields(line, separator)))
    )
    if not votes:
        return None
    (separator, (word, score)), count = votes.most_common(1)[0]
    # APOLLO 13 among bare words is an entry with digits, not a score.
    if separator not in ";\t" and count * 2 < len(sample) - (2 if separator == "," else 0):
        return None
    rows = {index: split_fields(line, separator) for index, line in sample.items()}
    layout = Layout(0, separator, word, score)
    if count * 2 < len(sample) - 2:
        return _with_header(rows, layout)
    for index, fields in rows.items():
        if any(map(NUMBER.fullmatch, fields[score : score + 1])):
            break
        if " " in sample[index].strip() or (len(fields) > 1 and _WORD_COLUMN.fullmatch(fields[word].strip())):
            layout = layout._replace(heading=index + 1)
    return _with_header(rows, layout)


def _unscored_layout(sample: dict[int, str]) -> Layout:
    lines = list(sample.values())
    common = (mark for mark in _UNSCORED_SEPARATORS if sum(mark in line for line in lines) > len(lines) * 0.8)
    separator = next(common, None)
    layout = Layout(0, separator, 0, None) if separator else Layout()
    rows = {index: split_fields(line, layout.separator) for index, line in sample.items()}
    return _with_header(rows, layout._replace(heading=_title_length(sample)))


def _title_length(sample: dict[int, str]) -> int:
    """How many lines a title over bare words takes up. It has spaces, or is a column's name, and is set apart."""
    indices, lines = list(sample), list(sample.values())
    if len(lines) < 3:
        return 0
    if _RULE.fullmatch(lines[1]) and " " in lines[0]:
        return indices[1] + 1
    titles = next((count for count, line in enumerate(lines[:4]) if " " not in line), 0)
    if titles and indices[titles] > indices[titles - 1] + 1 and not any(" " in line for line in lines[titles:]):
        return indices[titles]
    named = _WORD_COLUMN.fullmatch(lines[0]) and len({(line.isupper(), line.islower()) for line in lines[:3]}) > 1
    return indices[0] + 1 if named else 0


def _with_header(rows: dict[int, list[str]], layout: Layout) -> Layout:
    """The layout that a row of column names gives, if the list opens with one."""
    for index, fields in list(rows.items())[:10]:
        names = [field.strip() for field in fields]
        if any(map(NUMBER.fullmatch, names)):
            break
        word = next((column for column, name in enumerate(names) if _WORD_COLUMN.fullmatch(name)), None)
        score = next((column for column, name in enumerate(names) if _SCORE_COLUMN.fullmatch(name)), None)
        if len(names) > 1 and (score is not None or (word is not None and index == min(rows))):
            word = layout.word_column if word is None else word
            return Layout(index + 1, layout.separator, word, layout.score_column if score is None else score)
    return layout
