import json

import pytest

from studio.formats import read_puzzle, write_puzzle


@pytest.fixture
def opened(tmp_path):
    """Read text, bytes or an ipuz document as a file of the given name."""

    def read(name, content, format=None):
        content = json.dumps(content) if isinstance(content, dict) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_puzzle(tmp_path / name, format)

    return read


@pytest.fixture
def through(tmp_path):
    """Save a puzzle under the given name and open it again."""

    def round_trip(puzzle, name, format=None):
        write_puzzle(puzzle, tmp_path / name, format)
        return read_puzzle(tmp_path / name)

    return round_trip
