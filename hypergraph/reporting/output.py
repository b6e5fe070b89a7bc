"""Writing a file whole or not at all."""

import gzip
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, TextIO, cast

from boltons.fileutils import atomic_save

from hypergraph.errors import InputError
from hypergraph.model.outputs import check_place

Output = str | Path | TextIO


@contextmanager
def binary_output(path: Path) -> Iterator[IO[bytes]]:
    """It becomes `path` only if all goes well, so that a failure costs no earlier file."""
    check_place(path)
    if path.exists() and not path.is_file():  # a pipe or a device is not ours to replace
        with path.open("wb") as file:
            yield file
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        with atomic_save(str(path), part_file=draft.name, overwrite_part=True) as saved:
            yield cast("IO[bytes]", saved)
    finally:
        draft.unlink(missing_ok=True)  # boltons leaves it if the last flush fails, as on a full disk


@contextmanager
def text_output(target: Output) -> Iterator[TextIO]:
    """An open file as it is, or a path as UTF-8, gzipped if its name says so."""
    if not isinstance(target, str | Path):
        try:
            yield target
        except UnicodeEncodeError as error:
            raise InputError(
                f"The file is open in {error.encoding}, which cannot hold this text. Open it as UTF-8."
            ) from error
        return
    path = Path(target)
    with binary_output(path) as raw:
        is_gzipped = path.suffix.lower() == ".gz"
        with gzip.GzipFile(path.name, "wb", fileobj=raw) if is_gzipped else nullcontext(raw) as binary:
            file = io.TextIOWrapper(binary, encoding="utf-8", newline="")
            yield file
            file.detach()  # which flushes it, and leaves the closing to those that opened it
