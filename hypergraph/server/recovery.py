"""What a start does about a flawed transaction log: it cuts off an unfinished write, and stops at anything else."""

import logging
from datetime import datetime
from pathlib import Path

from hypergraph.errors import DatabaseError
from hypergraph.server.transaction_log import Flaw, TransactionLog

_log = logging.getLogger("hypergraph")


def flaws(data: Path) -> list[Flaw]:
    """Of both databases in a stopped server's `data` folder."""
    stores = [name for name in ("neo4j", "system") if (data / "databases" / name).exists()]
    return [flaw for name in stores for flaw in TransactionLog(data / "transactions" / name).flaws()]


def describe_damage(found: list[Flaw]) -> str | None:
    """A sentence on each flaw that is more than an unfinished write."""
    sentences = [
        f"Neo4j's log {flaw.path} is damaged from byte {flaw.offset:,} on."
        if flaw.kind == "damaged"
        else f"Neo4j's log {flaw.path} is missing, cut short or unreadable from its start. "
        "It held all that was stored since the last checkpoint, which may be as old as the last `db stop`."
        for flaw in found
        if flaw.kind != "unfinished"
    ]
    return " ".join(sentences) or None


def check_logs(data: Path) -> None:
    """Leave logs that the server can replay to their end, or raise with nothing changed."""
    found = flaws(data)
    if damage := describe_damage(found):
        raise DatabaseError(
            f"{damage} Finished work may lie behind the damage, so the server was not started and nothing was changed.\n"
            "To go back to a backup: hypergraph db load FILE\n"
            "To keep what came before the damage and give up the rest: hypergraph db repair\n"
            "Both keep the present files."
        )
    for flaw in found:
        _set_aside(flaw, data / "unfinished-writes")


def _set_aside(flaw: Flaw, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    kept = folder / f"{datetime.now():%Y%m%d-%H%M%S}-{flaw.path.parent.name}-{flaw.path.name}"
    with flaw.path.open("rb") as file:
        file.seek(flaw.offset)
        kept.write_bytes(file.read())
    # Said before the cut, so that no interruption can leave a cut untold.
    _log.warning(
        "Neo4j's log ends in a write that was never finished, as after a crash or a full disk. Moving it to %s.", kept
    )
    TransactionLog(flaw.path.parent).cut(flaw)
