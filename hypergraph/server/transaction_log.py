"""Reading the transaction log of Neo4j 5.26, to find damage before the server does.

Even a strict server takes some damage for the end of its log, and cuts off the committed transactions behind it: a run
of zeros, a length that points past the end, or a wrong checksum in the last transaction.

After a header, a log file holds transactions: a start entry, commands, and a commit entry that ends in the checksum of
all three. A checkpoint file holds records of one size, and recovery replays the log from where the last one points.
"""

import os
import re
import struct
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import google_crc32c

_LOG = "neostore.transaction.db"
_CHECKPOINTS = "checkpoint"
_NOTE = "last-commit"  # our own file

_HEADER_BYTES = 128
_CHECKPOINT_BYTES = 232
_COMMIT_BYTES = 22
_VERSION = b"\x14"  # every entry begins with this, and then its type
_START = _VERSION + b"\x01"
_COMMIT = _VERSION + b"\x05"
_TIME = rb".{5}[\x01-\x03]\0\0"  # milliseconds, from the year 2004 to 2109
_START_ENTRY = re.compile(_START + _TIME + rb".{12}(?P<number>.{5}\0{3})", re.DOTALL)
_COMMIT_ENTRY = re.compile(_COMMIT + rb"(?P<number>.{5}\0{3})" + _TIME + rb".{4}", re.DOTALL)
_POSSIBLE_COMMIT = re.compile(_COMMIT + rb"(?=(?!\0{8}).{5}\0{3}.{6}\0\0.{4})", re.DOTALL)  # whatever the clock said


@dataclass(frozen=True)
class Flaw:
    """From `offset` of `path` on, the log cannot be replayed.

    An `unfinished` write was never committed. Behind a `damaged` place there may be committed work. An `unusable` log
    has lost the place where recovery begins, so no cut can mend it.
    """

    kind: Literal["unfinished", "damaged", "unusable"]
    path: Path
    offset: int = 0


@dataclass(frozen=True)
class _Checkpoint:
    file_number: int
    offset: int
    transaction: int


class TransactionLog:
    """The log of one database, in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def note_last_commit(self) -> None:
        """Remember how far a running server has got: a log that loses its end looks like one that was never finished."""
        with suppress(OSError, ValueError), self._path(_LOG, max(self._numbers(_LOG))).open("r+b") as file:
            file.seek(-_COMMIT_BYTES, os.SEEK_END)
            commit = _COMMIT_ENTRY.fullmatch(file.read(_COMMIT_BYTES))
            if commit and _number(commit) > self._noted():
                os.fsync(file.fileno())  # or a power cut could leave the note ahead of the log
                (self._folder / _NOTE).write_text(str(_number(commit)))

    def end(self) -> tuple[int, int]:
        """The newest file's number and size, which any commit changes."""
        newest = max(self._numbers(_LOG))
        return newest, self._path(_LOG, newest).stat().st_size

    def flaws(self) -> list[Flaw]:
        """What a stopped server's log must lose before it can be replayed. Nothing is changed."""
        if not self._numbers(_LOG):
            return [Flaw("unusable", self._path(_LOG, 0))]
        records, in_checkpoints = self._read_checkpoints()
        if not records:
            checkpoint = _Checkpoint(0, _HEADER_BYTES, 1)  # the first transaction is number 2
        elif records[-1].startswith(_VERSION):
            checkpoint = _Checkpoint(*struct.unpack_from("<2xqq88xq", records[-1]))
        else:  # a dump of an older Neo4j that has just been loaded
            return []
        return [flaw for flaw in (in_checkpoints, self._replay(checkpoint)) if flaw]

    def cut(self, flaw: Flaw) -> None:
        """Make the log end where the flaw begins."""
        name, _, number = flaw.path.name.rpartition(".")
        for later in reversed(self._numbers(name)):
            if later > int(number):
                self._path(name, later).unlink()
        if flaw.offset:
            os.truncate(flaw.path, flaw.offset)
        else:
            flaw.path.unlink(missing_ok=True)
        if flaw.kind != "unfinished":
            (self._folder / _NOTE).unlink(missing_ok=True)

    def _read_checkpoints(self) -> tuple[list[bytes], Flaw | None]:
        """The sound records of the newest file that has any, up to the first flaw."""
        flaw = None
        for number in reversed(self._numbers(_CHECKPOINTS)):
            path = self._path(_CHECKPOINTS, number)
            content = path.read_bytes()
            if not _has_header(content, number):
                flaw = Flaw("unfinished" if len(content) < _HEADER_BYTES else "damaged", path)
                continue
            offsets = range(_HEADER_BYTES, len(content), _CHECKPOINT_BYTES)
            records = [content[offset : offset + _CHECKPOINT_BYTES] for offset in offsets]
            sound = [len(record) == _CHECKPOINT_BYTES and _is_sound(record) for record in records]
            count = sound.index(False) if False in sound else len(sound)
            if any(map(any, records[count:])):
                # Losing the last checkpoint costs no work, as the log is then replayed from the one before.
                flaw = Flaw("damaged" if flaw or any(sound[count:]) else "unfinished", path, offsets[count])
            if count:
                return records[:count], flaw
        return [], flaw

    def _replay(self, checkpoint: _Checkpoint) -> Flaw | None:
        """Go through the transactions that recovery would."""
        path, end, last = self._path(_LOG, checkpoint.file_number), checkpoint.offset, checkpoint.transaction
        if not _has_header(_read(path, 0, _HEADER_BYTES), checkpoint.file_number) or path.stat().st_size < end:
            return Flaw("unusable", path)
        newest = max(self._numbers(_LOG))
        for number in range(checkpoint.file_number, newest + 1):
            path = self._path(_LOG, number)
            if not _has_header(header := _read(path, 0, _HEADER_BYTES), number):
                is_new = number == newest and len(header) < _HEADER_BYTES and last >= self._noted()
                return Flaw("unfinished" if is_new else "damaged", path)
            start = checkpoint.offset if number == checkpoint.file_number else _HEADER_BYTES
            content, done = _read(path, start), 0
            while following := _end_of_transaction(content, done):
                done, (last,) = following, struct.unpack_from("<2xq", content, following - _COMMIT_BYTES)
            end = start + done
            if content[done:].rstrip(b"\0"):  # other servers, whose dumps we load, fill a new file with zeros
                is_last_write = number == newest and last >= self._noted() and _is_uncommitted(content[done:], last + 1)
                return Flaw("unfinished" if is_last_write else "damaged", path, end)
        return Flaw("damaged", path, end) if last < self._noted() else None

    def _noted(self) -> int:
        try:
            return int((self._folder / _NOTE).read_text())
        except FileNotFoundError, ValueError:
            return 0

    def _numbers(self, name: str) -> list[int]:
        suffixes = (path.name.removeprefix(f"{name}.") for path in self._folder.glob(f"{name}.*"))
        return sorted(int(suffix) for suffix in suffixes if suffix.isdecimal())

    def _path(self, name: str, number: int) -> Path:
        return self._folder / f"{name}.{number}"


def _end_of_transaction(content: bytes, start: int) -> int | None:
    """Where the transaction at `start` ends, if it is whole. Its commands may hold bytes that look like a commit entry."""
    for commit in _POSSIBLE_COMMIT.finditer(content, start):
        end = commit.start() + _COMMIT_BYTES
        if _is_sound(content[start:end]):
            return end
        if _COMMIT_ENTRY.match(content, commit.start()) and _START_ENTRY.match(content, end):
            break  # this was its end, and each later one would cost another checksum of all before it
    return None


def _is_uncommitted(tail: bytes, number: int) -> bool:
    """Whether `tail` begins as a transaction does, and shows neither the commit of `number` nor anything later.

    It need not parse: after a write fails on a full disk, the server's shutdown appends the same bytes again.
    """
    if not _START.startswith(tail[:2]):
        return False
    starts = [_number(entry) for entry in _START_ENTRY.finditer(tail)]
    commits = [_number(entry) for entry in _COMMIT_ENTRY.finditer(tail)]
    possible = range(number, number + len(tail))
    return all(start <= starts[0] for start in starts) and not any(commit in possible for commit in commits)


def _is_sound(entries: bytes) -> bool:
    return bool(google_crc32c.value(entries[:-4]) == int.from_bytes(entries[-4:], "little"))


def _has_header(content: bytes, file_number: int) -> bool:
    """A header begins with its format, which is 8 or 9 in Neo4j 5, and the number of its file."""
    return len(content) >= _HEADER_BYTES and content[0] in (8, 9) and int.from_bytes(content[1:8]) == file_number


def _number(entry: re.Match[bytes]) -> int:
    return int.from_bytes(entry["number"], "little")


def _read(path: Path, offset: int, size: int = -1) -> bytes:
    if not path.exists():
        return b""
    with path.open("rb") as file:
        file.seek(offset)
        return file.read(size)
