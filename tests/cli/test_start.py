import os
import subprocess
import sys
from pathlib import Path

import pytest

COUNT_THREADS = """
import atexit, os, sys
from studio.cli import main
atexit.register(lambda: print("numpy" in sys.modules, len(os.listdir("/proc/self/task"))))
main()
"""


@pytest.mark.skipif(sys.platform != "linux" or os.cpu_count() == 1, reason="counts Linux threads on several cores")
def test_numpy_starts_no_threads_of_its_own():
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    command = [sys.executable, "-c", COUNT_THREADS, "words", "CAT"]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environment, text=True)
    assert output.splitlines()[-1] == "True 1"
