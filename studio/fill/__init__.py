"""From a puzzle and a word list to fills. Names are imported when first used, so that Numba loads only if needed."""

import importlib
from typing import TYPE_CHECKING, Any

from studio.fill.types import DeadEnd, FillOptions, Goal, Outcome, Progress, Step, StepKind, Verdict

if TYPE_CHECKING:
    from studio.fill.fills import Fills
    from studio.fill.forecasting import Forecast, forecast
    from studio.fill.guide import Guide
    from studio.fill.repair import refill_around
    from studio.fill.search import Search
    from studio.fill.trials import fill
    from studio.fill.warmth import kernels_are_cached, warm_up

_MODULES = {
    "Fills": "fills",
    "Forecast": "forecasting",
    "Guide": "guide",
    "Search": "search",
    "fill": "trials",
    "forecast": "forecasting",
    "kernels_are_cached": "warmth",
    "refill_around": "repair",
    "warm_up": "warmth",
}

__all__ = [
    "DeadEnd",
    "FillOptions",
    "Fills",
    "Forecast",
    "Goal",
    "Guide",
    "Outcome",
    "Progress",
    "Search",
    "Step",
    "StepKind",
    "Verdict",
    "fill",
    "forecast",
    "kernels_are_cached",
    "refill_around",
    "warm_up",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
