"""Times the real window: start-up, key presses, and the longest stalls while it loads, fills and is used.

    python tests/benchmarks/window.py

It uses the display that is set, or QT_QPA_PLATFORM=offscreen. Run it twice: the first run may compile the kernels.
"""

import itertools
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STARTS = 5


def launch(after_first_paint):
    """Start the studio as `crossword-studio` does, and call back with the window once it has painted."""
    from studio.cli import studio
    from studio.gui import window

    def open_and_watch(path, open_window=window.open_window):
        from PySide6.QtCore import Qt, QTimer

        opened = open_window(path)
        once = Qt.ConnectionType.SingleShotConnection
        opened.canvas.painted.connect(lambda: QTimer.singleShot(0, lambda: after_first_paint(opened)), once)
        return opened

    window.open_window = open_and_watch
    studio([])


def report_start(_):
    print(time.time(), time.process_time(), flush=True)
    os._exit(0)


def time_starts():
    walls, cpus = [], []
    for _ in range(STARTS):
        began = time.time()
        painted, cpu = map(float, subprocess.check_output([sys.executable, __file__, "start"]).split())
        walls.append(painted - began)
        cpus.append(cpu)
    print(
        f"{'Process start to first paint':56}{statistics.median(walls):8.2f} s  (CPU {statistics.median(cpus):.2f} s)"
    )


def now():
    """The wall clock, and the CPU time of the GUI thread, which other programs disturb less."""
    return time.perf_counter(), time.thread_time()


def between(earlier, later):
    return later[0] - earlier[0], later[1] - earlier[1]


def show(name, seconds):
    print(f"{name:56}{seconds[0] * 1000:8.1f} ms (GUI thread {seconds[1] * 1000:.1f} ms)", flush=True)


def longest_stall(act, until):
    """The longest gap between turns of the event loop, from `act` on."""
    from PySide6.QtCore import QEventLoop, QTimer

    turns, loop, timer = [now()], QEventLoop(), QTimer()

    def turn():
        turns.append(now())
        if len(turns) > 10 and until():
            loop.quit()

    timer.timeout.connect(turn)
    timer.start(1)
    act()
    loop.exec()
    timer.stop()
    return tuple(map(max, zip(*itertools.starmap(between, itertools.pairwise(turns)), strict=True)))


def after(seconds):
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


def time_keys(window, side):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from studio.puzzle import Cell
    from studio.puzzle.templates import templates

    pattern = templates(side, side)[1].puzzle
    window.files.show(pattern.with_cells({at: Cell(text="E") for at, cell in pattern.cells() if cell.is_white}))
    QTest.qWait(100)
    times = []
    for index in range(40):
        window.context.cursor.move_to(pattern.entries[index].cells[0])
        QTest.qWait(5)
        began = now()
        QTest.keyClick(window.canvas, "q")
        QApplication.processEvents()
        times.append(between(began, now()))
    show(f"Key press to paint, full {side}x{side} (median)", tuple(map(statistics.median, zip(*times, strict=True))))


def time_panels(window, side):
    """On a full grid with every clue written: opening each panel, and a key press in the grid and in a clue."""
    from PySide6.QtTest import QTest

    from studio.puzzle import Cell, clue_edits
    from studio.puzzle.clue import Wording
    from studio.puzzle.templates import templates

    pattern, letters = templates(side, side)[1].puzzle, random.Random(side)
    white = [at for at, cell in pattern.cells() if cell.is_white]
    puzzle = pattern.with_cells({at: Cell(text=letters.choice("AEIORSTLN")) for at in white})
    clues = (
        clue_edits.clue_of(puzzle, entry)._replace(wording=Wording(f"A clue of the usual length, number {number}"))
        for number, entry in enumerate(puzzle.entries)
    )
    window.files.show(replace(puzzle, clues=tuple(clues)))
    QTest.qWait(300)
    opening, typing = {}, {}
    for title in window.side.buttons:
        opening[title] = longest_stall(lambda title=title: window.side.open(title), after(0.4))
        window.context.cursor.next_entry(1)
        typing[title] = longest_stall(lambda: QTest.keyClick(window.canvas, "q"), after(0.2))
    for what, stalls in (("opening a panel", opening), ("a key beside a panel", typing)):
        worst = max(stalls, key=lambda title, stalls=stalls: stalls[title][1])
        show(f"Longest stall, {side}x{side}: {what} ({worst})", stalls[worst])
    window.side.open("Clues")
    field = window.side.panel("Clues").editor.text
    QTest.qWait(300)
    show(
        f"Longest stall, {side}x{side}: a key in a clue", longest_stall(lambda: QTest.keyClick(field, "q"), after(0.3))
    )
    window.side.open("Words")
    for what in ("starting", "leaving"):
        stall = longest_stall(window.context.commands["Test solve"].trigger, after(0.5))
        show(f"Longest stall, {side}x{side}: {what} a test solve", stall)


def time_long_search(window, side):
    from studio.puzzle import Puzzle
    from studio.puzzle.templates import templates

    filler = window.context.filler
    window.files.show(Puzzle.blank(9, 9) if side == 9 else templates(side, side)[1].puzzle)
    longest_stall(lambda: None, after(0.3))
    show(f"Longest stall in 2 s of filling {side}x{side}", longest_stall(filler.fill, after(2)))
    if filler.state.name == "RUNNING":
        began = now()
        filler.stop()
        for worker in filler._job.children():
            worker.wait()
        show("Stop to the search's thread ending", between(began, now()))


def measure(window):
    from PySide6.QtWidgets import QWidget

    context = window.context
    began = now()
    loaded = longest_stall(lambda: None, lambda: context.engine.is_ready and context.words.current is not None)
    show("First paint to ready to fill", between(began, now()))
    show("Longest stall meanwhile", loaded)
    began = now()
    longest_stall(context.filler.fill, lambda: context.filler.state.name == "IDLE")
    show("Fill the sample, key to result", between(began, now()))
    print(f"{'Peak memory so far':56}{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:8.0f} MB")
    for title in ("Switch between light and dark", "Search commands…", "Keyboard shortcuts", "New…"):
        show(f"Longest stall: {title}", longest_stall(context.commands[title].trigger, after(0.5)))
        for each in window.findChildren(QWidget):
            if each.isWindow() and each.isVisible():
                each.close()
    for side in (15, 21, 50):
        time_keys(window, side)
    for side in (15, 21, 50):
        time_panels(window, side)
    for side in (9, 21, 50):
        time_long_search(window, side)
    context.document.history.setClean()
    window.close()


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    if sys.argv[1:] == ["start"]:
        launch(report_start)
    with tempfile.TemporaryDirectory() as home:
        os.environ["CROSSWORD_STUDIO_HOME"] = home
        time_starts()
        launch(measure)
