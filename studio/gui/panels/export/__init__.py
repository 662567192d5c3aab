"""The Export panel."""

from studio.gui.panels import Panel
from studio.gui.panels.export.panel import ExportPanel

PANEL = Panel("Export", "ph.export", 90, ExportPanel)
