"""The managed Neo4j server: one to each home, on loopback, left running between commands."""

import json
import logging
import os
import secrets
import shutil
import socket
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
import psutil

from hypergraph.errors import DatabaseError
from hypergraph.progress import Progress, silent

if TYPE_CHECKING:
    import filelock

    from hypergraph.graph.java import Java

USERNAME = "neo4j"
REPLACED = "data-before-load"
_START_SECONDS = 600  # recovery after a crash replays the log
_STOP_SECONDS = 120

_log = logging.getLogger("hypergraph")


@dataclass(frozen=True)
class ServerStatus:
    running: bool
    home: str | None
    username: str
    password_file: str | None
    uri: str | None = None
    browser_url: str | None = None
    pid: int | None = None


class ManagedServer:
    """The server of `home`: by default `HYPERGRAPH_HOME`, or else the user's data folder."""

    def __init__(self, home: str | Path | None = None, *, progress: Progress = silent) -> None:
        chosen = home or os.environ.get("HYPERGRAPH_HOME") or platformdirs.user_data_path("hypergraph")
        self.home = Path(chosen).expanduser().resolve()
        self.folder = self.home / "neo4j"
        self._state = self.folder / "server.json"
        self._password = self.folder / "password"
        self._progress = progress

    @property
    def has_data(self) -> bool:
        return (self.folder / "data" / "databases" / "neo4j").exists()

    def class_path(self) -> list[Path]:
        from hypergraph.graph import jars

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

    def start(self) -> ServerStatus:
        """Start the server unless it is running, and wait until it answers."""
        if (status := self.status()).running:
            return status
        with self.lock():
            if not self.status().running:  # another command may have started it while this one waited
                self.halt()  # one that an interrupted command launched and never saw ready
                self._launch()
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

    def lock(self) -> "filelock.BaseFileLock":
        """Held while the server starts or stops, or while its files are worked on."""
        import filelock

        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return filelock.FileLock(self.folder / "lock")

    def halt(self) -> bool:
        """End this home's server. The caller holds the lock."""
        running = [process for process in psutil.process_iter() if self._is_ours(process.pid)]
        if running:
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

    def prepare(self) -> "Java":
        """Fetch the jars, and write the configuration and the password. The caller holds the lock."""
        from hypergraph.graph.java import Java

        java = Java(self.folder, self.class_path())
        state = self._read_state()
        bolt, http = _free_ports(state.get("bolt", 0), state.get("http", 0))
        self._write_state({"bolt": bolt, "http": http})
        (self.folder / "conf").mkdir(exist_ok=True)
        (self.folder / "conf" / "neo4j.conf").write_text(_configuration(bolt, http))
        data = self.folder / "data"
        if not data.exists() and (self.folder / REPLACED).exists():  # a load was cut off between its two renames
            (self.folder / REPLACED).rename(data)
        if not self._password.exists():
            for old in data.glob("*/system"):  # it holds only the password that was lost
                shutil.rmtree(old)
            _write_privately(self._password, secrets.token_hex(16))
        if not (data / "databases" / "system").exists():
            java.admin("dbms", "set-initial-password", self.password())
        return java

    def _launch(self) -> None:
        log = self.folder / "console.log"
        for attempts_left in (2, 1, 0):
            java = self.prepare()
            self._progress("Starting Neo4j")
            process = java.start_server(log)
            deadline = time.monotonic() + _START_SECONDS
            while process.poll() is None and time.monotonic() < deadline:
                if b"Started." in log.read_bytes():
                    self._write_state(self._read_state() | {"pid": process.pid})
                    process.returncode = 0  # it is meant to outlive this object, which would otherwise warn
                    return
                time.sleep(0.05)
            process.kill()
            lines = log.read_text(errors="replace").splitlines()
            if not (attempts_left and any("already in use" in line for line in lines)):
                causes = (
                    [line for line in lines if line.startswith("Caused by") or "ERROR" in line]
                    or lines
                    or ["no output"]
                )
                raise DatabaseError(f"Neo4j did not start: {causes[-1][:400]}. Its log is {log}.")

    def _is_ours(self, pid: int) -> bool:
        """A pid alone proves nothing: after a crash or a restart it may be another program's."""
        try:
            return f"--home-dir={self.folder}" in psutil.Process(pid).cmdline()
        except psutil.Error:
            return False

    def _read_state(self) -> dict[str, int]:
        try:
            return dict(json.loads(self._state.read_text()))
        except (FileNotFoundError, ValueError):
            return {}

    def _write_state(self, state: dict[str, int]) -> None:
        _write_privately(self._state, json.dumps(state))


def _write_privately(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(text)
    draft.replace(path)


def _free_ports(*preferred: int) -> list[int]:
    """The ports of last time where they are still free, so that saved connections keep working."""
    with ExitStack() as held:
        ports = []
        for port in preferred:
            try:
                listener = held.enter_context(socket.create_server(("127.0.0.1", port)))
            except OSError:
                listener = held.enter_context(socket.create_server(("127.0.0.1", 0)))
            ports.append(listener.getsockname()[1])
        return ports


def _configuration(bolt: int, http: int) -> str:
    page_cache = min(psutil.virtual_memory().total // 8, 4 << 30) >> 20
    settings = {
        "server.default_listen_address": "127.0.0.1",
        "server.bolt.listen_address": f"127.0.0.1:{bolt}",
        "server.bolt.advertised_address": f"127.0.0.1:{bolt}",
        "server.http.listen_address": f"127.0.0.1:{http}",
        "server.http.advertised_address": f"127.0.0.1:{http}",
        "server.https.enabled": "false",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.bolt.telemetry.enabled": "false",
        "server.memory.pagecache.size": f"{page_cache}m",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.preallocate": "false",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        # Left alone, Neo4j Browser calls outside hosts, one of them for analytics.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
            f"connect-src 'self' ws://127.0.0.1:{bolt} http://127.0.0.1:{bolt}; frame-ancestors 'none'"
        ),
    }
    return "".join(f"{name}={value}\n" for name, value in settings.items())
