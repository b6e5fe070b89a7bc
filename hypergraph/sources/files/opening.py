"""Opening a user's file, compressed or not."""

import bz2
import gzip
import io
import json
import lzma
import re
import zlib
from collections.abc import Iterator
from compression import zstd
from contextlib import contextmanager
from pathlib import Path

from hypergraph import limits
from hypergraph.errors import InputError

COMPRESSED = (".gz", ".xz", ".bz2", ".zst")
BROKEN_STREAM = (EOFError, zlib.error, gzip.BadGzipFile, lzma.LZMAError, zstd.ZstdError)
_HEAD_BYTES = 1 << 14
_UNPACKERS = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open, b"BZh[1-9]1AY": bz2.open, b"\\(\xb5/\xfd": zstd.open}


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedIOBase]:
    try:
        with path.open("rb") as file:
            yield unpacked(file)
    except BROKEN_STREAM as error:
        raise InputError(f"{path} is cut short or damaged ({error}). Download or compress it again.") from error
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror or error}. Check the path and its permissions."
        ) from error


def unpacked(file: io.BufferedIOBase) -> io.BufferedIOBase:
    mark = file.read(8)
    file.seek(0)
    return next((unpack(file) for pattern, unpack in _UNPACKERS.items() if re.match(pattern, mark)), file)  # type: ignore[operator]


def head_of(path: Path) -> bytes:
    """Its first bytes, unpacked."""
    with opened(path) as file:
        return file.read1(_HEAD_BYTES)


class TextLines:
    """The lines of a file in UTF-8, UTF-16 or UTF-32. Other bytes become lone surrogates.

    They end where the compression breaks off, and `is_cut` then says so.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_cut = False

    def __iter__(self) -> Iterator[str]:
        with opened(self.path) as file:
            encoding = json.detect_encoding(file.read(4))
            file.seek(0)
            text = io.TextIOWrapper(file, encoding, "surrogateescape" if "8" in encoding else "replace")  # type: ignore[type-var]
            try:
                for number, line in enumerate(iter(lambda: text.readline(limits.LINE_BYTES + 1), ""), 1):
                    if len(line) > limits.LINE_BYTES:
                        raise InputError(
                            f"{self.path}, line {number}: longer than {limits.LINE_BYTES // limits.MIB} MiB. Split it."
                        )
                    yield line.removeprefix("\ufeff")  # files that were joined have a mark each
            except BROKEN_STREAM:
                self.is_cut = True
