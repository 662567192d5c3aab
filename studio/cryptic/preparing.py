"""What happens once after an install: compiling the kernels and unpacking the tables.

Child processes do it side by side, and leave the results in the cache. That is quicker than doing it here, leaves the
GIL free, and can be stopped. Whatever a child fails to do is simply done when it is first needed.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np

from studio.cryptic.kernels.evidence import weigh
from studio.cryptic.kernels.layout import DESK, blank_knowledge
from studio.cryptic.kernels.pieces import file_pieces, find_cues_and_synonyms
from studio.cryptic.kernels.shortlist import cover, find_common, scan
from studio.cryptic.loading import load_tables, tables_are_unpacked
from studio.support.kernels import is_cached

Watch = Callable[[float], object]
"""Is told the share that is done, many times a second. To stop the work, it returns something true."""

_SECONDS_BETWEEN_LOOKS = 0.05


def _empty(dtype: str, dimensions: int = 1) -> np.ndarray:
    return np.zeros((0,) * dimensions, dtype)


def compile_parser() -> None:
    weigh(np.zeros(1, DESK), blank_knowledge(), _empty("u1", 2), _empty("i8"), _empty("i1", 2), _empty("f4", 2))


def compile_shortlist() -> None:
    desks, known = np.zeros(1, DESK), blank_knowledge()
    find_cues_and_synonyms(desks, known, 0, 0)
    file_pieces(desks, 0)
    scan(desks, known, _empty("i8"), _empty("f4", 2))
    cover(desks, _empty("u1", 2), _empty("f4"))
    find_common(known.common, _empty("u1", 2), _empty("i8"))


def jobs_left() -> list[Callable[[], object]]:
    done = {
        compile_parser: is_cached(weigh),
        compile_shortlist: is_cached(find_common),
        load_tables: tables_are_unpacked(),
    }
    return [job for job, is_done in done.items() if not is_done]


def _start(job: Callable[[], object]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-c", f"import gc; gc.disable(); from {job.__module__} import {job.__name__} as job; job()"],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def prepare(watch: Watch | None = None) -> bool:
    """Do the jobs that are left, and return whether that went on to the end."""
    with ExitStack() as stack:
        children = []
        for job in jobs_left():
            with suppress(OSError):
                children.append(stack.enter_context(_start(job)))
                stack.callback(children[-1].kill)
        while running := sum(child.poll() is None for child in children):
            if watch and watch(1 - running / len(children)):
                return False
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    return True
