"""A word list as a NumPy archive: the form of the built-in list and of the cache."""

import json
from pathlib import Path

import numpy as np

from studio.support.files import replacing
from studio.words.report import Report, SkippedLine
from studio.words.wordlist import Bucket, WordList


def save_packed(words: WordList, path: Path, compress: bool = False) -> None:
    lengths = words.lengths
    report = json.dumps([words.report.counts, words.report.examples])
    with replacing(path) as file:
        (np.savez_compressed if compress else np.savez)(
            file,
            shapes=np.array([words.letters(length).shape for length in lengths]),
            letters=np.concatenate([words.letters(length).ravel() for length in lengths]),
            scores=np.concatenate([words.scores(length) for length in lengths]),
            report=np.frombuffer(report.encode(), np.uint8),
        )


def load_packed(path: Path) -> WordList:
    """The saved list. The archive's checksums make a damaged file raise."""
    with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
        shapes, letters, scores = archive["shapes"], archive["letters"], archive["scores"]
        counts, examples = json.loads(archive["report"].tobytes())
    letter_runs = np.split(letters, np.cumsum(shapes.prod(axis=1))[:-1])
    score_runs = np.split(scores, np.cumsum(shapes[:, 0])[:-1])
    buckets = {
        length: Bucket(letter_run.reshape(count, length), score_run)
        for (count, length), letter_run, score_run in zip(shapes.tolist(), letter_runs, score_runs, strict=True)
    }
    return WordList(buckets, Report(counts, [SkippedLine(*example) for example in examples]))
