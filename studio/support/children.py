"""Work that fills the cache, such as compiling, done side by side in child processes.

That is quicker than doing it here, leaves the GIL free, and can be stopped. Whatever a child fails to do is simply done
when it is first needed.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from studio.support.locations import cache_folder

Watch = Callable[[float], object]
"""Is told the share that is done, many times a second. To stop the work, it returns something true."""

_SECONDS_BETWEEN_LOOKS = 0.05


def _start(job: Callable[[], object]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-c", f"import gc; gc.disable(); from {job.__module__} import {job.__name__} as job; job()"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"CROSSWORD_STUDIO_CACHE": str(cache_folder().absolute())},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def run_in_children(jobs: Iterable[Callable[[], object]], watch: Watch | None = None) -> bool:
    """Call each job, a function at the top of its module. Returns whether that went on to the end."""
    with ExitStack() as stack:
        children = []
        for job in jobs:
            with suppress(OSError):
                children.append(stack.enter_context(_start(job)))
                stack.callback(children[-1].kill)
        while running := sum(child.poll() is None for child in children):
            if watch and watch(1 - running / len(children)):
                return False
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    return True
