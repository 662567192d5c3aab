"""Reading within a size limit, and writing without ever leaving half a file."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from studio.support.errors import InputError

MEGABYTE = 1 << 20


def read_bytes(path: Path | str, limit: int) -> bytes:
    """The file's content, or an InputError if it can't be read or holds more than `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"can't be read ({error.strerror})", path) from error
    if len(content) > limit:
        raise InputError(f"is larger than the limit of {limit / MEGABYTE:g} MB", path)
    return content


def decode(content: bytes) -> str:
    """Text from bytes in any encoding that people save word lists and puzzles in."""
    import charset_normalizer

    # Judging how natural the text looks misreads short files, so that is turned off: UTF-16 goes by its mark, and
    # what is valid UTF-8 is UTF-8.
    match = charset_normalizer.from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100.0,
        language_threshold=2.0,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise InputError("is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def read_text(path: Path | str, limit: int) -> str:
    """The file's text, or an InputError that names the file."""
    try:
        return decode(read_bytes(path, limit))
    except InputError as error:
        raise error.in_file(path) from error


@contextmanager
def replacing(path: Path | str) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole and on disk. On any failure `path` is untouched."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"can't be written ({error.strerror})", path) from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def write_bytes(path: Path | str, content: bytes) -> None:
    """Replace the file with `content`, all or nothing."""
    with replacing(path) as file:
        file.write(content)
