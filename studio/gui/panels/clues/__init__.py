"""The Clues panel, and the test solve."""

from studio.gui.panels import Panel
from studio.gui.panels.clues.panel import CluesPanel

PANEL = Panel("Clues", "ph.list-numbers", 50, CluesPanel)
