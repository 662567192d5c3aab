import configparser
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_is_installed():
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg")
    found = {".".join(file.parent.relative_to(ROOT).parts) for file in (ROOT / "studio").rglob("__init__.py")}
    assert set(settings["options"]["packages"].split()) == found | {"studio.data", "studio.resources"}
