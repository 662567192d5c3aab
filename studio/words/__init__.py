"""Word lists: reading, layering, searching, shared roots and definitions."""

from studio.words.loading import DEFAULT_FLOOR, default_floor, load_word_list
from studio.words.report import Report, SkippedLine
from studio.words.spelling import grid_form
from studio.words.wordlist import DEFAULT_SCORE, MAX_LENGTH, MIN_LENGTH, WordList

__all__ = [
    "DEFAULT_FLOOR",
    "DEFAULT_SCORE",
    "MAX_LENGTH",
    "MIN_LENGTH",
    "Report",
    "SkippedLine",
    "WordList",
    "default_floor",
    "grid_form",
    "load_word_list",
]
