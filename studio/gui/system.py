"""What the window needs from a Linux system. It uses only the standard library, so the set-up script can ask too."""

import ctypes
import os
import sys

# The libraries that Qt's wheels link to but do not carry, each with its package in Debian and Ubuntu.
_PACKAGES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libSM.so.6": "libsm6",
    "libICE.so.6": "libice6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages() -> list[str]:
    return [package for library, package in _PACKAGES.items() if sys.platform == "linux" and not _loads(library)]


def how_to_install(packages: list[str]) -> str:
    return (
        f"On Debian or Ubuntu, run:\n  sudo apt-get install {' '.join(packages)}\nElsewhere, install their equivalents."
    )


def platforms() -> str:
    """The Qt platforms that can show a window here, in order. Left to itself, Qt may pick one that shows nothing."""
    found = [
        name for name, variable in (("wayland", "WAYLAND_DISPLAY"), ("xcb", "DISPLAY")) if os.environ.get(variable)
    ]
    return ";".join(found)


def why_no_window(detail: str) -> str:
    """The likely reason that Qt could not start, given what it said."""
    if sys.platform == "linux" and not platforms():
        return "There is no display to open the window on (neither DISPLAY nor WAYLAND_DISPLAY is set)."
    if packages := missing_packages():
        return f"The window needs system libraries that are not installed. {how_to_install(packages)}"
    return f"The window could not be opened: {detail}"
