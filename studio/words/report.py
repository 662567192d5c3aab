"""What was left out when a list was read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from studio.support.wording import counted

EXAMPLES_PER_REASON = 3


class SkippedLine(NamedTuple):
    line: int
    text: str
    reason: str


@dataclass
class Report:
    """Skipped lines: how many for each reason, and the first few. Blank lines and comments are not counted."""

    counts: dict[str, int] = field(default_factory=dict)
    examples: list[SkippedLine] = field(default_factory=list)

    def skip(self, line: int, text: str, reason: str) -> None:
        self.counts[reason] = self.counts.get(reason, 0) + 1
        if self.counts[reason] <= EXAMPLES_PER_REASON:
            self.examples.append(SkippedLine(line, text.strip()[:60], reason))

    @property
    def skipped(self) -> int:
        return sum(self.counts.values())

    def summary(self) -> str:
        """One line, such as "Skipped 3 lines (has digits: 2, one letter: 1)". Empty if nothing was skipped."""
        if not self.counts:
            return ""
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in self.counts.items())
        return f"Skipped {counted(self.skipped, 'line')} ({reasons})"

    def details(self) -> list[str]:
        """A line for each reason, followed by its examples, indented."""
        lines = []
        for reason, count in self.counts.items():
            lines.append(f"{reason}: {count:,}")
            lines += [f"  line {shown.line}: {shown.text!r}" for shown in self.examples if shown.reason == reason]
        return lines
