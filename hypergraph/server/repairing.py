"""Giving up the damaged part of the managed server's log, when the user asks for it."""

import logging
import shutil
from datetime import datetime
from pathlib import Path

import psutil

from hypergraph.errors import DatabaseError
from hypergraph.server import recovery
from hypergraph.server.managed import ManagedServer
from hypergraph.server.transaction_log import TransactionLog

_log = logging.getLogger("hypergraph")


def damage(server: ManagedServer) -> str | None:
    """What keeps the server from starting, if it is something that `repair` gives up."""
    if not server.has_data:
        return None
    with server.lock():
        if server.status().running:
            return None
        server.halt()  # one that an interrupted command launched may be writing
        return recovery.describe_damage(recovery.flaws(server.data))


def repair(server: ManagedServer) -> None:
    """Copy the data, cut the log where its damage begins, and check what is left. The server ends up stopped."""
    with server.lock():
        server.halt()
        flaws = [flaw for flaw in recovery.flaws(server.data) if flaw.kind != "unfinished"]
        if not flaws:
            return
        _log.warning("The database as it was before the repair is in %s. Delete that when you wish.", _copy(server))
        without_log = False
        for flaw in flaws:
            if flaw.path.parent.name == "system":
                (server.data / "system.unfinished").touch()  # it holds only the password, and is then made anew
            elif flaw.kind == "unusable":
                without_log = True
            else:
                TransactionLog(flaw.path.parent).cut(flaw)
        if without_log:
            shutil.rmtree(server.data / "transactions" / "neo4j", ignore_errors=True)
        try:
            server.launch(without_log=without_log)
        finally:
            server.halt()
            java = server.prepare()
        # The store may already hold parts of the transactions that were given up, and nothing can take those back.
        try:
            java.admin("database", "check", "neo4j", f"--report-path={server.folder / 'logs'}")
        except DatabaseError as error:
            raise DatabaseError(
                f"The database opens again, but failed the consistency check. ({error})\n"
                "Load a backup, or save what you can with `hypergraph export` and import that into a new HYPERGRAPH_HOME."
            ) from error


def _copy(server: ManagedServer) -> Path:
    size = sum(path.stat().st_size for path in server.data.rglob("*"))
    if psutil.disk_usage(str(server.folder)).free < size:
        raise DatabaseError(
            f"A repair first copies the database, for which {server.home} needs {(size >> 20) + 1:,} MB. "
            "Nothing was changed. Free some space, and run the command again."
        )
    draft = server.folder / "copying"
    shutil.rmtree(draft, ignore_errors=True)
    shutil.copytree(server.data, draft)
    return draft.rename(server.folder / f"data-before-repair-{datetime.now():%Y%m%d-%H%M%S}")
