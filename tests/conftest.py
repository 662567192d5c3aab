import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    """No test sees the real settings or personal word list."""
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("CROSSWORD_STUDIO_HOME", str(folder))
    return folder
