"""A managed server that was killed, and whose log was then damaged."""

import os
import random
import re
import shutil
import signal
import stat
import subprocess
import sys
import time
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from hypergraph import DatabaseError, Hypergraph
from hypergraph.server.managed import ManagedServer
from samples import EXAMPLE

TOPICS = ["element", "god", "planet", "project"]
LOG = "transactions/neo4j/neostore.transaction.db.0"
NOISE = random.Random(0).randbytes(4096)


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """The files of a server that was killed after four imports, and the length of its log after each."""
    server, lengths = ManagedServer(tmp_path_factory.mktemp("killed")), []
    try:
        for topic in TOPICS:
            with Hypergraph(server.home) as graph:
                graph.add(EXAMPLE / topic, collection=topic)
            lengths.append((server.data / LOG).stat().st_size)
        psutil.Process(server.start().pid).kill()
    finally:
        server.stop()
    return SimpleNamespace(home=server.home, second=lengths[1], third=lengths[2])


@pytest.fixture
def log(killed, home):
    shutil.copytree(killed.home, home.home)
    return home.data / LOG


def overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset, os.SEEK_SET if offset >= 0 else os.SEEK_END)
        file.write(content)


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def stored(cli):
    return {row["name"]: row["pages"] for row in cli("collections", "--json")}


def lengthen_a_value(log, after):
    """A full block of a long value gives its length, 120, and then the next block."""
    block = re.compile(rb"\x78\0\0\0.{4}\0\0\0\0", re.DOTALL).search(log.read_bytes(), after)
    overwrite(log, block.start(), (15 << 20).to_bytes(4, "little"))


DAMAGE = {
    "noise": lambda log, middle: overwrite(log, middle + 100, NOISE),
    "zeros": lambda log, middle: overwrite(log, middle, bytes(4096)),
    "a length past the end": lengthen_a_value,
    "one bit of the last transaction": lambda log, _: overwrite(log, -30, bytes([log.read_bytes()[-30] ^ 1])),
    "the header": lambda log, _: overwrite(log, 0, NOISE[:100]),
    "the file gone": lambda log, _: log.unlink(),
}
LOST_END = {
    "zeros over the end": lambda log, _: overwrite(log, -4096, bytes(4096)),
    "noise over the end": lambda log, _: overwrite(log, -4096, NOISE),
    "cut between transactions": os.truncate,
    "cut within a transaction": lambda log, middle: os.truncate(log, middle + 100),
}


@pytest.mark.parametrize("damage", DAMAGE | LOST_END)
def test_damage_to_committed_work_stops_every_start_and_changes_nothing(damage, log, killed, home, cli):
    (DAMAGE | LOST_END)[damage](log, killed.second)
    if damage in DAMAGE:  # the log itself shows these, even if no command lived to note its last commit
        log.with_name("last-commit").unlink()
    before = files(home.data)
    refusal = cli("db", "start", fails="hypergraph db repair")
    assert cli("collections", fails="hypergraph db load") == refusal
    assert files(home.data) == before
    assert not home.stop()


def test_a_repair_asks_first_keeps_a_copy_and_keeps_what_came_before_the_damage(log, killed, home, cli):
    overwrite(log, killed.second + 40, NOISE[:8])
    before = files(home.data)
    cli("db", "repair", fails="--yes")
    assert files(home.data) == before
    cli("db", "repair", "--yes")
    assert [files(copy) for copy in home.folder.glob("data-before-repair-*")] == [before]
    assert stored(cli) == {"element": 9, "god": 9}
    assert "Nothing to repair" in cli("db", "repair", "--yes")


def test_a_repair_can_give_up_the_whole_log_and_leaves_the_server_strict(log, home, cli, tmp_path):
    dump = tmp_path / "backup.dump"
    dump.write_text("an earlier file, which anyone may read")
    dump.chmod(0o644)
    cli("db", "dump", dump, "--yes")
    assert stat.S_IMODE(dump.stat().st_mode) == 0o600

    log.unlink()
    cli("db", "repair", "--yes")
    assert not re.search("fail_on.*=false", (home.folder / "conf" / "neo4j.conf").read_text())
    assert stored(cli) == dict.fromkeys(TOPICS, 9)  # the stop for the dump had left nothing to replay


def test_a_backup_replaces_a_damaged_database(log, killed, home, cli, pytestconfig):
    overwrite(log, killed.second + 100, NOISE)
    before = files(home.data)
    cli("db", "load", pytestconfig.rootpath / "tests" / "fixtures" / "format-1.dump", "--yes")
    assert stored(cli) == {"mercury": 36}
    assert files(home.folder / "data-before-load") == before


def test_an_unfinished_write_is_set_aside_and_ctrl_c_does_not_hide_that(log, killed, home, cli):
    """The last import got no further than its first bytes, and a shutdown on a full disk wrote those twice."""
    log.with_name("last-commit").unlink()
    os.truncate(log, killed.third + 60)
    unfinished = log.read_bytes()[killed.third :] * 2
    overwrite(log, killed.third, unfinished)
    with log.with_name("checkpoint.0").open("ab") as checkpoints:
        checkpoints.write(b"\x14\x09 half of a checkpoint")

    with subprocess.Popen(
        [sys.executable, "-m", "hypergraph_cli", "db", "start"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as command:
        while log.stat().st_size > killed.third and command.poll() is None:
            time.sleep(0.01)
        command.send_signal(signal.SIGINT)
        said = command.communicate()[1]
    [kept] = home.data.glob(f"unfinished-writes/*{log.name}")
    assert command.returncode != 0
    assert kept.name in said
    assert kept.read_bytes() == unfinished
    assert stored(cli) == dict.fromkeys(TOPICS[:3], 9)


def test_a_server_that_cannot_open_its_database_has_not_started(log, home, cli):
    overwrite(log, 28, NOISE[:8])  # the header now names another store
    before = log.read_bytes()
    cli("db", "start", fails="could not open the database")
    assert not home.stop()
    assert log.read_bytes() == before


def test_a_start_on_a_full_disk_fails_before_anything_is_launched(log, home, monkeypatch):
    before = files(home.home)
    monkeypatch.setattr(psutil, "disk_usage", lambda _: SimpleNamespace(free=2 << 20))
    with pytest.raises(DatabaseError, match=r"is full \(2 MB free\)"):
        home.start()
    assert files(home.home) == before
