"""Joins word lists, and writes them out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from studio.support.errors import InputError
from studio.support.files import replacing
from studio.words.wordlist import Bucket, WordList


def merge(lists: Sequence[WordList], banned: Iterable[str] = ()) -> WordList:
    """All the lists' words but the banned. A word takes its score from the first list that has it."""
    bans = WordList.of(banned)
    lists = [words for words in lists if len(words)]
    if len(lists) == 1 and not len(bans):
        return lists[0]
    lengths = {length for words in lists for length in words.lengths}
    return WordList({length: _merged([words.bucket(length) for words in lists], bans, length) for length in lengths})


def _merged(buckets: list[Bucket], bans: WordList, length: int) -> Bucket:
    buckets, banned = [bucket for bucket in buckets if len(bucket.scores)], bans.bucket(length)
    joined = buckets[0]
    if len(buckets) > 1:
        joined = Bucket(*map(np.concatenate, zip(*buckets, strict=True))).first_of_each().best_first()
    return joined.take(~np.isin(joined.spellings(), banned.spellings())) if len(banned.scores) else joined


def write_dict(
    entries: Iterable[tuple[str, int]], path: Path | str, cancelled: Callable[[], bool] = lambda: False
) -> None:
    """Write `WORD;SCORE` lines in alphabetical order, as other construction programs read them."""
    by_start = defaultdict(list)  # One sort of millions would hold the GIL for seconds.
    for word, score in entries:
        by_start[word[:2]].append((word, score))
    with replacing(path) as file:
        for start in sorted(by_start):
            if cancelled():
                raise InputError("was left as it is, since the export was cancelled", path)
            file.write("".join(f"{word};{max(score, 0)}\n" for word, score in sorted(by_start.pop(start))).encode())
