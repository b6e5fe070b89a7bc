"""What a user can do to the managed server."""

from pathlib import Path

from hypergraph.errors import file_errors
from hypergraph.model.outputs import check_suffix
from hypergraph.model.results import ServerStatus
from hypergraph.server import backup, repairing
from hypergraph.server.managed import ManagedServer


class Administration:
    """`Hypergraph.server` gives one. Each `hypergraph db` command is a method here, but for `status`."""

    def __init__(self, server: ManagedServer) -> None:
        self._server = server

    @property
    def home(self) -> Path:
        return self._server.home

    @property
    @file_errors()
    def has_data(self) -> bool:
        return self._server.has_data

    @file_errors()
    def start(self) -> ServerStatus:
        """Download the server if need be. Anything else that needs it starts it too."""
        return self._server.start()

    @file_errors()
    def stop(self) -> bool:
        """Says whether it was running. Its data stays."""
        return self._server.stop()

    @file_errors()
    def dump(self, path: str | Path) -> None:
        """Write the whole database to one file, which only its owner may read. The server stops for it."""
        check_suffix(Path(path), "dump")
        backup.dump(self._server, Path(path))

    @file_errors()
    def load(self, path: str | Path, *, overwrite: bool = False) -> Path | None:
        """Replace the database with a dump. Returns where the earlier data is kept until the next load."""
        return backup.load(self._server, Path(path), overwrite=overwrite)

    @file_errors()
    def damage(self) -> str | None:
        """What keeps the server from starting, if it is something that `repair` gives up."""
        return repairing.damage(self._server)

    @file_errors()
    def repair(self) -> None:
        """Give up the damaged part of the log, and all that was stored after it. A copy is kept."""
        repairing.repair(self._server)
