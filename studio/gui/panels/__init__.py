"""The side panels. Each module here that defines `PANEL` gets a place on the rail.

All are imported before the window shows, so they import NumPy, Numba and the like only inside their jobs.
"""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from studio.gui.context import Context


@dataclass(frozen=True)
class Panel:
    title: str
    """One short word."""
    icon: str
    order: int
    build: Callable[[Context], QWidget]
    """Called once, just after the window first paints. The widget scrolls if it needs more height than there is."""


def find_panels() -> list[Panel]:
    modules = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return sorted((module.PANEL for module in modules if hasattr(module, "PANEL")), key=lambda panel: panel.order)
