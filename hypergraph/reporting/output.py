"""Writing a file whole or not at all."""

import gzip
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from hypergraph.errors import InputError


def check_place(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        cause = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise InputError(f"Cannot write {path}: {cause}. Name a file in a folder that exists.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A place to write, which becomes `path` only if all goes well, so that a failure costs no earlier file."""
    check_place(path)
    if path.exists() and not path.is_file():  # a pipe or a device is not ours to replace
        yield path
        return
    path = path.resolve()
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def text_output(target: str | Path | TextIO) -> Iterator[TextIO]:
    """An open file as it is, or a path as UTF-8, gzipped if its name says so."""
    if not isinstance(target, str | Path):
        yield target
        return
    path = Path(target)
    with replacing(path) as draft, draft.open("wb") as raw:
        binary = gzip.GzipFile(path.name, "wb", fileobj=raw) if path.suffix.lower() == ".gz" else raw
        with io.TextIOWrapper(binary, encoding="utf-8", newline="") as file:
            yield file
