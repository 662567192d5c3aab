"""Uses the whole window at random, in rounds that are each undone, and prints the memory after each.

    python tests/benchmarks/random_use.py [ACTIONS [SEED]]

It fails on any exception, on a stale fill, and if undoing does not give the starting puzzle.
"""

import faulthandler
import gc
import os
import sys
import tempfile
import time
from pathlib import Path

ROUND = 500


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20


def main(actions=10_000, seed=1):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from studio.gui.window import MainWindow
    from tests.gui.monkey import START, Monkey

    application = QApplication([])
    window = MainWindow(START)
    window.show()
    while not window.context.engine.is_ready:
        QTest.qWait(20)
        time.sleep(0.05)
    monkey = Monkey(window, seed)
    print("actions  fills  resident MB  Qt objects  Python objects")
    try:
        for done in range(ROUND, actions + 1, ROUND):
            monkey.act(ROUND)
            monkey.check_and_undo_everything()
            objects = f"{monkey.live_objects():12}{len(gc.get_objects()):16}"
            print(f"{done:7}{monkey.fills:7}{resident_megabytes():13}{objects}", flush=True)
    finally:
        monkey.stop()
        window.context.document.history.setClean()
        window.close()
        application.shutdown()


if __name__ == "__main__":
    faulthandler.enable()
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["CROSSWORD_STUDIO_HOME"] = home
        main(*map(int, sys.argv[1:]))
