"""Preferences kept between runs."""

import json
from typing import TypeVar

from PySide6.QtCore import QObject, QSettings

from studio.support.locations import user_folder

Value = TypeVar("Value")


def _small_int(digits: str) -> int:
    if abs(number := int(digits)) >= 2**31:
        raise ValueError("too large for Qt")
    return number


class Settings(QObject):
    """JSON values in Qt's settings file. One that is missing, damaged or of another type reads as the default."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._store = QSettings(str(user_folder() / "settings.ini"), QSettings.Format.IniFormat, self)

    def get(self, key: str, default: Value) -> Value:
        try:
            value = json.loads(str(self._store.value(key)), parse_int=_small_int)
        except (ValueError, RecursionError):
            return default
        return value if type(value) is type(default) else default

    def set(self, key: str, value: object) -> None:
        self._store.setValue(key, json.dumps(value))

    def write(self) -> None:
        self._store.sync()
