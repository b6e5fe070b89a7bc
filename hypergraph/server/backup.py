"""Dumping and loading the managed database. Both stop the server; the next command starts it again."""

import shutil
import tempfile
from pathlib import Path

import psutil

from hypergraph.errors import DatabaseError, InputError
from hypergraph.model.outputs import check_place
from hypergraph.server.connecting import connect_to
from hypergraph.server.java import Java
from hypergraph.server.managed import REPLACED, ManagedServer


def dump(server: ManagedServer, path: Path) -> None:
    """Write a Neo4j dump, which Neo4j Desktop and Aura load too. Only its owner may read it."""
    if not server.has_data:
        raise InputError(f"There is no database in {server.home} to dump. Check HYPERGRAPH_HOME.")
    check_place(path)
    connect_to(server).close()  # a store that crashed or halted must recover before it can be dumped
    if psutil.WINDOWS:  # where stopping is a kill, which is harmless only if nothing was written since a recovery
        server.start(replacing=server.status().pid)
    with server.lock(), tempfile.TemporaryDirectory(dir=path.parent, prefix=".hypergraph-") as folder:
        server.halt()
        server.prepare().admin("database", "dump", "neo4j", f"--to-path={Path(folder).resolve()}")
        Path(folder, "neo4j.dump").replace(path)


def load(server: ManagedServer, path: Path, *, overwrite: bool = False) -> Path | None:
    """Unpack a dump beside the present data and only then swap the two. Returns where the present data is kept."""
    if not path.is_file():
        raise InputError(f"{path} is not a file. Name one that `hypergraph db dump` wrote.")
    with server.lock():
        if server.has_data and not overwrite:
            raise InputError(
                f"{server.home} already has a database. Load into another HYPERGRAPH_HOME, or allow overwriting."
            )
        staging, data, kept = (server.folder / name for name in ("loading", "data", REPLACED))
        shutil.rmtree(staging, ignore_errors=True)
        (staging / "conf").mkdir(parents=True)
        try:
            (staging / "conf" / "neo4j.conf").touch()
            shutil.copyfile(path, staging / "neo4j.dump")
            try:
                Java(staging, server.class_path()).admin("database", "load", "neo4j", f"--from-path={staging}")
            except DatabaseError as error:
                raise InputError(f"{path} is not a whole Neo4j dump, and nothing was changed. ({error})") from error
            server.halt()
            if had_data := server.has_data:
                shutil.rmtree(kept, ignore_errors=True)
                data.rename(kept)
            shutil.rmtree(data, ignore_errors=True)
            (staging / "data").rename(data)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    return kept if had_data else None
