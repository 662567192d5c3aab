"""Solves, hints at or checks the selected clue, and finds wordplay for its answer."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from studio import cryptic
from studio.cryptic import Answer, Check, Device, Idea
from studio.gui import widgets
from studio.gui.context import Context
from studio.gui.jobs import delayed
from studio.gui.markup_field import MarkupField
from studio.gui.overlays import Overlay
from studio.gui.panels.cryptic import views
from studio.gui.panels.cryptic.loading import Loader
from studio.gui.panels.cryptic.reading import Reading, ReadingView
from studio.gui.panels.cryptic.whole_grid import WholeGrid
from studio.gui.rich_list import RichList
from studio.gui.widgets import column, row
from studio.puzzle.clue_lines import Line, entry_lines, entry_name
from studio.puzzle.clue_markup import plain
from studio.puzzle.clue_typing import set_printed_clue
from studio.support.errors import InputError
from studio.workflows.lights import is_down, write_linked

_TYPING_MILLISECONDS = 350
_ANSWERS_IN_VIEW = 4
_PREVIEW = "cryptic answer"
_NO_LINE = Line("", "", "")
_DEVICES = (Device.ANAGRAM, Device.CHARADE, Device.CONTAINER, Device.REVERSAL, Device.HIDDEN, Device.HOMOPHONE)


class Mode(IntEnum):
    SOLVE = 0
    HINTS = 1
    CHECK = 2
    IDEAS = 3


class Question(NamedTuple):
    mode: Mode
    clue: str
    letters: str
    """The known letters, or for a setter the answer."""
    down: bool | None
    may_drop_letters: bool
    """They are the selected entry's and the clue is not, so they give way if their number is wrong."""


def _answers(question: Question) -> list[Answer]:
    try:
        return cryptic.solve(question.clue, pattern=question.letters, down=question.down)
    except InputError:
        if not question.may_drop_letters:
            raise
        return cryptic.solve(question.clue, down=question.down)


def _results(question: Question) -> Any:
    if question.mode is Mode.IDEAS:
        return cryptic.definitions(question.letters), cryptic.ideas(question.letters, down=question.down, limit=25)
    if question.mode is Mode.CHECK:
        return cryptic.check(question.clue, question.letters, down=question.down)
    return _answers(question)


class CrypticPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._job, self.loader = context, context.job(), Loader(context)
        self.whole_grid = WholeGrid(context, self.loader)
        self._line, self._brought = _NO_LINE, ("", "")
        self._asked: Question | None = None
        self._best: Answer | None = None
        self._hints_given, self._hinted = 0, ("", "", "")
        """The clue, answer and pattern that the hints are for."""
        self._ideas: tuple[tuple[str, ...], list[Idea]] = ((), [])
        self._typing = delayed(self, self._ask)
        self._make_controls()
        self._lay_out()
        self._connect()
        self._add_commands()
        self.modes.set_index(context.settings.get("cryptic/mode", 0) % len(Mode))
        self._show_mode()

    def _make_controls(self) -> None:
        self.modes = widgets.Segments("What to do", [mode.name.title() for mode in Mode])
        self.clue, self.letters = MarkupField("Clue to work on", lines=(1, 3)), QLineEdit()
        self.clue.setPlaceholderText("Select an entry, or type a clue (4,3)")
        self.letters.setAccessibleName("Known letters or answer")
        self.letters.setStyleSheet("letter-spacing: 2px")
        self.entry = widgets.ShortLabel("strong")
        self.device = QComboBox()
        self.device.setAccessibleName("Device")
        self.device.addItems(["Every device", *(device.value.capitalize() for device in _DEVICES)])
        self.answers, self.ideas, self.reading = RichList("Answers"), RichList("Ideas"), ReadingView()
        self.answers.fit_rows(_ANSWERS_IN_VIEW)
        self.write = widgets.button("Write in the grid", self._write, primary=True)
        self.hint = widgets.button(views.HINTS[0], self._give_hint, primary=True)
        self.keep = widgets.button("Use as the entry’s clue", self._keep_clue)
        self.solve_all = widgets.button("Solve all", self.whole_grid.toggle)

    def _lay_out(self) -> None:
        known = row(self.entry, spacing=10)
        known.addWidget(self.letters, 1)
        buttons = row()
        for button in (self.write, self.hint, self.keep, self.solve_all):
            buttons.addWidget(button, 2 if button is self.solve_all else 3)
        layout = column(self.modes, self.clue, known, self.device, self.answers, spacing=6)
        layout.addWidget(self.reading, 1)
        layout.addWidget(self.ideas, 1)
        layout.addLayout(buttons)
        self.setLayout(layout)

    def _connect(self) -> None:
        context = self._context
        self.modes.chosen.connect(self._show_mode)
        self.clue.edited.connect(self._wait_for_typing)
        self.letters.textEdited.connect(self._wait_for_typing)
        for signal in (self.clue.stepped, self.letters.returnPressed, self.loader.changed):
            signal.connect(self._ask)
        self.answers.picked.connect(self._show_answer)
        self.answers.confirmed.connect(self._write)
        self.device.currentIndexChanged.connect(self._show_ideas)
        self.whole_grid.changed.connect(self._show_buttons)
        context.cursor.moved.connect(self._bring)
        context.document.changed.connect(self._bring)
        context.theme_changed.connect(lambda: self.reading.show_reading(self.reading.reading))

    def _add_commands(self) -> None:
        def opener(mode: Mode) -> Callable[[], None]:
            def open_in_mode() -> None:
                self.modes.set_index(mode)
                self._show_mode()
                self._context.show_panel("Cryptic")

            return open_in_mode

        def solve_all() -> None:
            opener(Mode.SOLVE)()
            self.whole_grid.toggle()

        add = self._context.commands.add
        add("Clues/cryptic", "Solve this clue", opener(Mode.SOLVE), "Ctrl+Shift+Y", "ph.lightbulb")
        add("Clues/cryptic", "Hints for this clue", opener(Mode.HINTS))
        add("Clues/cryptic", "Check my clue", opener(Mode.CHECK), "Ctrl+Shift+M", "ph.check-circle")
        add("Clues/cryptic", "Wordplay ideas", opener(Mode.IDEAS))
        add("Clues/cryptic", "Solve all", solve_all, icon="ph.magic-wand")

    @property
    def mode(self) -> Mode:
        return Mode(self.modes.index)

    @property
    def is_settled(self) -> bool:
        """Whether what is shown answers what is typed."""
        return self.loader.is_ready and not (self._typing.isActive() or self._job.is_busy)

    def _show_mode(self) -> None:
        mode = self.mode
        self._context.settings.set("cryptic/mode", int(mode))
        for part in (self.clue, self.reading, self.device, self.ideas):
            part.setVisible((part in (self.device, self.ideas)) == (mode is Mode.IDEAS))
        self.answers.setVisible(mode is Mode.SOLVE)
        self.letters.setPlaceholderText("Answer" if mode >= Mode.CHECK else "Known letters")
        if mode >= Mode.CHECK and "." in self._pattern:
            self._show_letters(self._brought[1])
        self.setFocusProxy(self.letters if mode is Mode.IDEAS else self.clue)
        self._ask()

    def _bring(self) -> None:
        """Take the selected entry's clue and letters. What was typed here stays until they change."""
        if not self.isVisible():
            return
        puzzle, entry = self._context.puzzle, self._context.cursor.entry
        lines = entry_lines(puzzle)
        line = lines[lines[entry].continues or entry] if entry else _NO_LINE
        clue, letters = line.printed if line.text else "", "".join(map(puzzle.pattern, line.entries))
        is_another = line.entries != self._line.entries
        if is_another or clue != self._brought[0]:
            self.clue.show_markup(clue)
        if is_another or letters != self._brought[1]:
            self._show_letters(letters)
        self._line, self._brought = line, (clue, letters)
        widgets.show_text(self.entry, " + ".join(entry_name(puzzle, part) for part in line.entries))
        self._ask()

    def _wait_for_typing(self) -> None:
        self._let_go_of_the_grid()
        self._typing.start(_TYPING_MILLISECONDS)

    def _let_go_of_the_grid(self) -> None:
        """A whole answer that came with the entry would be the only answer to a clue typed to be solved."""
        letters = self._pattern
        if self.mode <= Mode.HINTS and self.clue.hasFocus() and letters == self._brought[1] and "." not in letters:
            self._show_letters("." * len(letters))

    def _show_letters(self, pattern: str) -> None:
        self.letters.setText(pattern.replace(".", "_"))

    @property
    def _pattern(self) -> str:
        return re.sub("[_?]", ".", self.letters.text().strip())

    def _question(self) -> Question:
        is_from_the_grid = self._pattern == self._brought[1] or not self._pattern.strip(".")
        may_drop_letters = is_from_the_grid and self.clue.markup != self._brought[0]
        return Question(self.mode, plain(self.clue.markup), self._pattern, is_down(self._line), may_drop_letters)

    def _obstacle(self, question: Question) -> str:
        """Why there is nothing to ask yet."""
        if question.mode is not Mode.IDEAS and not question.clue.strip():
            return "Select an entry that has a clue, or type one above, such as “Initially babies are naked (4)”."
        if question.mode >= Mode.CHECK and (not question.letters or "." in question.letters):
            return "Type the whole answer above, or select an entry that is full."
        return self.loader.note

    def _ask(self) -> None:
        self._typing.stop()
        question = self._question()
        if (self._asked and question[:-1] == self._asked[:-1]) or not self.isVisible():
            self._show_buttons()
            return
        obstacle = self._obstacle(question)
        self._asked = None if obstacle else question
        self._show_nothing(obstacle or "Working…")
        if obstacle:
            self._job.cancel()
        else:
            self._job.start(lambda _: _results(question), self._show_results, on_refusal=self._show_refusal)

    def _show_nothing(self, why: str, tone: str = "muted") -> None:
        self._best, self._ideas = None, ((), [])
        self.answers.show_rows([])
        self.ideas.show_rows([], why)
        self.reading.show_reading(Reading(findings=[(why, tone)]))
        self._show_buttons()

    def _show_refusal(self, why: str) -> None:
        self._show_nothing(why[:1].upper() + why[1:], "warning")

    def _show_results(self, results: Any) -> None:
        assert self._asked
        if self.mode is Mode.IDEAS:
            self._ideas = results
            self._show_ideas()
        elif isinstance(results, Check):
            self.reading.show_reading(views.check_reading(self._asked.clue, results))
        elif not results:
            self._show_nothing("No word that the solver knows fits these letters.")
        elif self.mode is Mode.HINTS:
            self._best = results[0]
            self._show_hints()
        else:
            self.answers.show_rows([views.answer_row(answer) for answer in results])
            self.answers.fit_rows(min(len(results), _ANSWERS_IN_VIEW))
            self.answers.follow(results[0])
            self._show_answer(results[0])

    def _show_ideas(self) -> None:
        only = (None, *_DEVICES)[self.device.currentIndex()]
        self.ideas.show_rows(views.idea_rows(*self._ideas, only), "Nothing was found.")

    def _show_answer(self, answer: Answer) -> None:
        assert self._asked
        self._best = answer
        self.reading.show_reading(views.full_reading(self._asked.clue, answer))
        self._show_buttons()

    def _show_hints(self) -> None:
        assert self._asked and self._best
        clue, letters = self._asked.clue, self._best.letters
        if (clue, letters) != self._hinted[:2]:
            self._hints_given = 0
        if self._hints_given < len(views.HINTS) - 1:  # Once a letter is given, typing it must not bring the next.
            self._hinted = clue, letters, self._asked.letters
        self.reading.show_reading(views.hint_reading(clue, self._best, self._hinted[2], self._hints_given))
        self._show_buttons()

    def _give_hint(self) -> None:
        self._hints_given += 1
        self._show_hints()

    def _answer_to_write(self) -> Answer | None:
        """The answer on show, if it is as long as the selected entry."""
        is_hidden = self.mode is Mode.HINTS and self._hints_given < len(views.HINTS)
        fits = self._best and len(self._best.letters) == len(self._brought[1])
        return self._best if fits and not is_hidden else None

    def _show_buttons(self) -> None:
        mode, answer, is_running = self.mode, self._answer_to_write(), self.whole_grid.is_running
        is_hinting = mode is Mode.HINTS and not (self._best and self._hints_given >= len(views.HINTS))
        self.hint.setVisible(is_hinting)
        self.hint.setEnabled(self._best is not None)
        self.hint.setText(views.HINTS[self._hints_given if self._best and is_hinting else 0])
        self.hint.setAccessibleName(self.hint.text())
        self.write.setVisible(mode <= Mode.HINTS and not is_hinting)
        self.write.setEnabled(answer is not None and answer.letters != self._brought[1])
        self.keep.setVisible(mode is Mode.CHECK)
        self.keep.setEnabled(bool(self._line.entries) and self.clue.markup not in ("", self._brought[0]))
        self.solve_all.setVisible(mode is Mode.SOLVE or is_running)
        self.solve_all.setText(f"Stop at {self.whole_grid.count}" if is_running else "Solve all")
        self._show_preview(None if is_running or not self.isVisible() else answer)

    def _show_preview(self, answer: Answer | None) -> None:
        puzzle, cells = self._context.puzzle, self._line.cells
        if answer and len(answer.letters) == len(cells):
            letters = dict(zip(cells, answer.letters, strict=True))
            empty = {at: letter for at, letter in letters.items() if at in puzzle and not puzzle[at].text}
            self._context.overlays.show(_PREVIEW, Overlay(empty))
        else:
            self._context.overlays.clear(_PREVIEW)

    def _write(self) -> None:
        if answer := self._answer_to_write():
            written = write_linked(self._context.puzzle, self._line.entries, answer.letters)
            if self._asked:  # The same answers stay on show, so that another can be tried.
                self._asked = self._asked._replace(letters=answer.letters)
            self._context.document.apply(written, f"Write {answer.text}")

    def _keep_clue(self) -> None:
        kept = set_printed_clue(self._context.puzzle, self._line.entries[0], self.clue.markup)
        self._context.document.apply(kept, "Write clue")

    def showEvent(self, event: QShowEvent) -> None:
        self.loader.want()
        self._bring()

    def hideEvent(self, event: QHideEvent) -> None:
        self._show_preview(None)
