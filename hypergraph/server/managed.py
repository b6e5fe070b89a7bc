"""The managed Neo4j server: one to each home, on loopback, left running between commands."""

import json
import logging
import os
import secrets
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

import platformdirs
import psutil
from boltons.fileutils import atomic_save
lazy import filelock

from hypergraph.errors import DatabaseError
from hypergraph.graph.failures import is_halted
from hypergraph.model.results import ServerStatus
from hypergraph.progress import Progress, silent
from hypergraph.server import recovery
from hypergraph.server.configuration import CLASS_LIST, configuration, free_ports
from hypergraph.server.transaction_log import TransactionLog
lazy from hypergraph.server import jars
lazy from hypergraph.server.browser import with_own_browser
lazy from hypergraph.server.java import Java

USERNAME = "neo4j"
REPLACED = "data-before-load"
_START_SECONDS = 600  # recovery after a crash replays the log
_STOP_SECONDS = 120
_ROOM_BYTES = 64 << 20  # less is too little for an import's transaction
_LAST_BYTES = 1 << 20

_log = logging.getLogger("hypergraph")


class ManagedServer:
    """The server of `home`: by default `HYPERGRAPH_HOME`, or else the user's data folder."""

    def __init__(self, home: str | Path | None = None, *, progress: Progress = silent) -> None:
        chosen = home or os.environ.get("HYPERGRAPH_HOME") or platformdirs.user_data_path("hypergraph")
        self.home = Path(os.path.realpath(os.path.expanduser(chosen)))  # noqa: PTH111 (it never raises)
        self.folder = self.home / "neo4j"
        self.data = self.folder / "data"
        self.tables = self.folder / "tables"  # for the offline importer
        self.log = TransactionLog(self.data / "transactions" / "neo4j")
        self._state = self.folder / "server.json"
        self._password = self.folder / "password"
        self._progress = progress

    @property
    def has_data(self) -> bool:
        return (self.data / "databases" / "neo4j").exists()

    def class_path(self) -> list[Path]:
        return jars.class_path(self._progress)

    def password(self) -> str:
        return self._password.read_text().strip()

    def status(self) -> ServerStatus:
        password_file = str(self._password) if self._password.exists() else None
        state = self._read_state()
        if "pid" in state and self._is_ours(state["pid"]):
            uri, browser = f"bolt://127.0.0.1:{state['bolt']}", f"http://127.0.0.1:{state['http']}/browser/"
            return ServerStatus(True, str(self.home), USERNAME, password_file, uri, browser, state["pid"])
        return ServerStatus(False, str(self.home), USERNAME, password_file)

    def remedy(self) -> str:
        """What to do about a failure of the server."""
        return self._lack_of_room() or f"Look for the cause in {self.folder / 'logs' / 'debug.log'}"

    def note_commits(self) -> None:
        """Record that all committed so far is finished work, which no later start may take for an unfinished write."""
        self.log.note_last_commit()

    def share_classes(self) -> None:
        """Called once a command has used the server, so that its later starts are quicker."""
        if (self.folder / CLASS_LIST).exists():
            Java(self.folder, self.class_path()).share_classes()

    def start(self, *, replacing: int | None = None) -> ServerStatus:
        """Start the server and wait until it answers, unless it is running under another pid than `replacing`."""
        if (status := self.status()).pid not in (None, replacing):
            self.note_commits()  # of a command that was killed, or of Neo4j Browser
            return status
        with self.lock():
            if self.status().pid in (None, replacing):  # another command may have started it while this one waited
                self.launch()
                _log.info(
                    "Started Neo4j in %s. It stays up for the next command: `hypergraph db stop` ends it.", self.home
                )
        return self.status()

    def stop(self) -> bool:
        """Stop the server, and say whether there was one."""
        if not self.folder.exists():
            return False
        with self.lock():
            return self.halt()

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Held while the server starts or stops, or while its files are worked on."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self.tables.exists():
            self._progress("Waiting for a first import, which has the database to itself")
        with filelock.FileLock(self.folder / "lock"):
            yield

    def halt(self) -> bool:
        """End this home's server. The caller holds the lock."""
        running = [process for process in psutil.process_iter() if self._is_ours(process.pid)]
        with suppress(OSError):  # a full disk must not keep the server from stopping
            self._write_state({name: port for name, port in self._read_state().items() if name != "pid"})
        for process in running:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                deadline = time.monotonic() + _STOP_SECONDS
                while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.05)
        return bool(running)

    def prepare(self, *, without_log: bool = False) -> Java:
        """Fetch the jars, and write the configuration and the password. The caller holds the lock."""
        java = Java(self.folder, with_own_browser(self.class_path(), self.folder))
        state = self._read_state()
        bolt, http = free_ports(state.get("bolt", 0), state.get("http", 0))
        self._write_state({"bolt": bolt, "http": http})
        (self.folder / "conf").mkdir(exist_ok=True)
        (self.folder / "conf" / "neo4j.conf").write_text(configuration(bolt, http, without_log=without_log))
        data = self.data
        if not data.exists() and (self.folder / REPLACED).exists():  # a load was cut off between its two renames
            (self.folder / REPLACED).rename(data)
        if not self._password.exists():
            _remove_store(data, "system")  # it holds only the password that was lost
            _write_privately(self._password, secrets.token_hex(16))
        # Neo4j cannot open a store whose making was cut off. Each is marked until the server is first seen ready.
        data.mkdir(exist_ok=True)
        for name in ("system", "neo4j"):
            if (mark := data / f"{name}.unfinished").exists():
                _remove_store(data, name)
            if not (data / "databases" / name).exists():
                mark.touch()
        if not (data / "databases" / "system").exists():
            java.admin("dbms", "set-initial-password", self.password())
        return java

    def launch(self, *, without_log: bool = False) -> None:
        """Start a new server, in place of any that is running. The caller holds the lock."""
        with self.launching(without_log=without_log):
            shutil.rmtree(self.tables, ignore_errors=True)  # of an import that was killed

    @contextmanager
    def launching(self, *, without_log: bool = False, fill: Callable[[Java], None] | None = None) -> Iterator[str]:
        """As `launch`, but only the caller has the server's URI until the block ends. `fill` makes its store anew."""
        self._check_room()
        self.halt()  # also one that an interrupted command launched and never saw ready
        if fill:
            self._write_state({})  # new ports, so that no saved connection writes to a store that may yet be given up
            self.data.mkdir(exist_ok=True)
            (self.data / "neo4j.unfinished").touch()
        try:
            pid = self._started(without_log, fill)
            self._check_database()
            yield self._uri()
        except BaseException:
            self.halt()
            raise
        for mark in self.data.glob("*.unfinished"):
            mark.unlink()
        self._write_state(self._read_state() | {"pid": pid})

    def _started(self, without_log: bool, fill: Callable[[Java], None] | None) -> int:
        """The new server's pid."""
        console = self.folder / "console.log"
        for attempts_left in (2, 1, 0):
            java = self.prepare(without_log=without_log)
            if fill:
                self._progress("Making a new store")
                fill(java)
            self._progress("Starting Neo4j")
            if not without_log:
                recovery.check_logs(self.data)
            process = java.start_server(console)
            if self._has_started(process, console):
                break
            process.kill()
            process.wait()
            self._check_room()
            if not (attempts_left and b"already in use" in console.read_bytes()):
                raise DatabaseError(f"Neo4j did not start: {_last_cause(console)}. {self.remedy()}.")
        process.returncode = 0  # it is meant to outlive this object, which would otherwise warn
        return process.pid

    def _uri(self) -> str:
        return f"bolt://127.0.0.1:{self._read_state()['bolt']}"

    def _has_started(self, process: subprocess.Popen[bytes], console: Path) -> bool:
        deadline = time.monotonic() + _START_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            if b"Started." in console.read_bytes():
                return True
            if self._free_bytes() < _LAST_BYTES:  # the line that is awaited could not be written
                break
            self._progress("Starting Neo4j")  # which may cancel the start
            time.sleep(0.05)
        return False

    def _check_database(self) -> None:
        """The server says that it has started even when it could not open the database."""
        if is_halted(self._uri(), USERNAME, self.password()):
            self.halt()
            self._check_room()
            raise DatabaseError(
                f"Neo4j could not open the database: {_last_cause(self.folder / 'logs' / 'debug.log')}.\n"
                "Remove that cause and run the command again, or go back to a backup with `hypergraph db load FILE`."
            )

    def _check_room(self) -> None:
        if lack := self._lack_of_room():
            raise DatabaseError(f"Neo4j cannot start. {lack}, and run the command again. What was stored is whole.")

    def _lack_of_room(self) -> str | None:
        if (free := self._free_bytes()) < _ROOM_BYTES:
            return f"The disk that holds {self.home} is full ({free >> 20} MB free). Free some space"
        return None

    def _free_bytes(self) -> int:
        return psutil.disk_usage(str(self.folder)).free

    def _is_ours(self, pid: int) -> bool:
        """A pid alone proves nothing: after a crash or a restart it may be another program's."""
        try:
            arguments = psutil.Process(pid).cmdline()
        except psutil.Error:
            return False
        # neo4j-admin outlives a command that is killed, and must not go on writing under the next server.
        return f"--home-dir={self.folder}" in arguments or f"@{self.folder / 'admin.args'}" in arguments

    def _read_state(self) -> dict[str, int]:
        try:
            return dict(json.loads(self._state.read_text()))
        except FileNotFoundError, ValueError:
            return {}

    def _write_state(self, state: dict[str, int]) -> None:
        _write_privately(self._state, json.dumps(state))


def _last_cause(log: Path) -> str:
    lines = log.read_text(errors="replace").splitlines()
    causes = [line for line in lines if line.startswith("Caused by") or "ERROR" in line] or lines or ["no output"]
    return f"{causes[-1][:400].rstrip('.')} (from {log})"


def _remove_store(data: Path, name: str) -> None:
    for part in data.glob(f"*/{name}"):
        shutil.rmtree(part)


def _write_privately(path: Path, text: str) -> None:
    with atomic_save(str(path), file_perms=0o600, overwrite_part=True) as file:
        cast("IO[bytes]", file).write(text.encode())
