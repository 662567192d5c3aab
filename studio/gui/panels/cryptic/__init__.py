"""The Cryptic panel."""

from studio.gui.panels import Panel
from studio.gui.panels.cryptic.panel import CrypticPanel

PANEL = Panel("Cryptic", "ph.lightbulb", 60, CrypticPanel)
