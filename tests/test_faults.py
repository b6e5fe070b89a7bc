"""Real processes, killed at seeded random moments. `--kill-rounds N` repeats it N times."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
lazy import resource

import neo4j
import psutil
import pytest

from hypergraph import Hypergraph
from samples import EXAMPLE, SITE, exported, html, write_site

PAGES = """
MATCH (page:Page)-[:IN_COLLECTION]->(:Collection)
RETURN page.url, page.digest, COUNT { (page)-[:CONTAINS]->() }, COUNT { (page)-[:LINKS_TO]->() } ORDER BY page.url"""
RUNS = "MATCH (run:Run) RETURN COUNT { (run)-[:HAS_CLUSTER]->()<-[:IN_CLUSTER]-() }, COUNT { (run)-->()-->()-[:REFERS_TO]->() }"
# A run whose report was not stored gets it at first need.
TOTALS = "RETURN COUNT { (:!HypergraphReport) }, COUNT { ()-->() }"


def many_pages(count=400):
    """Enough words for several transactions."""
    rng = random.Random(0)

    def text(topic):
        return " ".join(f"w{topic * rng.randrange(2)}x{rng.randrange(400)}" for _ in range(400))

    return {
        f"{n}.html": html(f"Page {n}", text(n % 4), [f"{(n + step) % count}.html" for step in (1, 4, 40)])
        for n in range(count)
    }


def launch(arguments):
    command = [sys.executable, "-m", "hypergraph_cli", *map(str, arguments)]
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job inherits it ignored
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **output, start_new_session=True, preexec_fn=interruptible)


def wait_for_the_rollback(cypher):
    """Of a killed command's transactions. The server has been seen to terminate another client's along with them."""
    for _ in range(600):
        with suppress(neo4j.exceptions.ClientError):
            if len(cypher("SHOW TRANSACTIONS")) == 1:
                return
        time.sleep(0.1)
    pytest.fail("a killed command's transactions are still open")


def state():
    with Hypergraph() as graph:
        return [graph.query(query).rows for query in (PAGES, RUNS, TOTALS)]


def test_a_kill_at_any_moment_leaves_all_whole_and_a_rerun_gives_the_clean_result(
    home, cli, serve, tmp_path, pytestconfig
):
    files = many_pages(160)
    site = serve({f"/{name}": body for name, body in files.items()})
    delete = ["delete", "-c", "c", "--yes"]
    story = [
        ["import", write_site(tmp_path / "site", files), "--base-url", SITE, "-c", "c"],
        ["cluster", "-k", 4],
        delete,
        ["crawl", site.url + "/0.html", "--delay", 0, "-c", "c"],
        delete,
    ]
    clean, seconds = [state()], []
    for arguments in story:
        start = time.monotonic()
        cli(*arguments)
        seconds.append((time.monotonic() - start) / 2)
        clean.append(state())
    assert clean[0] == clean[3] == clean[5]

    rng = random.Random(0)
    rounds, landed = pytestconfig.getoption("--kill-rounds"), [0] * len(story)
    for _ in range(rounds + 5):
        for step, arguments in enumerate(story):
            if min(landed) >= rounds:
                return
            if landed[step] >= rounds:
                cli(*arguments)
                continue
            with launch(arguments) as command:
                with suppress(subprocess.TimeoutExpired):
                    command.wait(rng.uniform(0.5, 1) * seconds[step])
                victim = "server" if step == landed[step] % len(story) else "command"
                if victim == "server":
                    psutil.Process(home.status().pid).kill()
                    while home.status().running:
                        time.sleep(0.05)
                else:
                    with suppress(ProcessLookupError):
                        os.killpg(command.pid, signal.SIGKILL)
                assert "Traceback" not in command.communicate()[1]
            print(f"{arguments[0]}: killed the {victim}, {'while running' if command.returncode else 'too late'}")
            if command.returncode:
                landed[step] += 1
            else:  # a warm server is quicker than when it was timed
                seconds[step] *= 0.6
            (pages, runs, _), before, after = state(), clean[step], clean[step + 1]
            assert all(row in before[0] + after[0] for row in pages)
            assert runs in (before[1], after[1])
            if arguments is delete:
                assert pages in (before[0], [])
            if state() != after:  # the kill may have come after the last commit
                cli(*arguments)
            assert state() == after
    assert min(landed) >= rounds


def test_a_kill_between_the_pages_and_their_words_is_finished_by_the_next_command(cli, cypher, tmp_path):
    arguments = ["import", write_site(tmp_path / "site", many_pages()), "--base-url", SITE]
    cli(*arguments, "-c", "clean")
    clean = cypher(PAGES)
    cli("delete", "-c", "clean", "--yes")
    with launch(arguments) as command:
        while command.poll() is None and not cypher("MATCH ()-[use:CONTAINS]->() RETURN use LIMIT 1"):
            time.sleep(0.01)
        os.killpg(command.pid, signal.SIGKILL)
    assert command.returncode == -signal.SIGKILL
    wait_for_the_rollback(cypher)
    assert len(cypher(PAGES)) == len(clean)
    assert cypher(PAGES) != clean
    cli("collections")
    assert cypher(PAGES) == clean


def test_ctrl_c_keeps_what_was_fetched_and_the_crawl_resumes(cli, serve, graph):
    site = serve({f"/{name}": body for name, body in many_pages(60).items()})
    with launch(["crawl", site.url + "/0.html", "--delay", 0.05]) as command:
        while len(site.requests) < 20 and command.poll() is None:
            time.sleep(0.01)
        os.killpg(command.pid, signal.SIGINT)
        assert "Traceback" not in command.communicate()[1]
    assert command.returncode != 0
    kept = {url.removeprefix(site.url) for url in exported(graph)}
    assert 10 < len(kept) < 60
    site.requests.clear()
    assert cli("crawl", site.url + "/0.html", "--delay", 0, "--json")["pages"] == 60
    assert not kept & set(site.paths)


@pytest.mark.parametrize("names", ["aa", "ab"])
def test_two_commands_at_once_give_what_one_gives(names, cli, cypher):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda name: cli("run", EXAMPLE, "-c", name, "--no-report", "--json"), names)
    assert first["clusters"] == second["clusters"]
    assert first["id"] != second["id"]
    assert cypher(
        "MATCH (:Page)-[r:CONTAINS|LINKS_TO]->(x) WITH startNode(r) AS p, x, count(r) AS n RETURN max(n)"
    ) == [[1]]


def test_a_write_that_the_disk_refuses_costs_nothing_stored(home, cli, tmp_path):
    """A cap on the size of the server's files cuts a write short, as a full disk does, and needs no privileges."""
    run = cli("run", EXAMPLE, "--no-report", "--json")
    arguments = "import", write_site(tmp_path / "site", many_pages(100)), "-c"
    for name, stopped_once_there_is_room in (("first", False), ("second", True)):
        server = psutil.Process(home.status().pid)
        log = max(path.stat().st_size for path in home.folder.glob("data/transactions/neo4j/*"))
        server.rlimit(psutil.RLIMIT_FSIZE, (log + 1_000_000, resource.RLIM_INFINITY))
        cli(*arguments, name, fails="What was stored is whole")
        server.rlimit(psutil.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        if stopped_once_there_is_room:
            cli("db", "stop")
        assert cli("show", "-c", "mercury", "--json") == run
    assert cli(*arguments, name, "--json")["pages"] == 100


def test_a_kill_during_the_first_start_leaves_a_home_that_starts(home, cli, pytestconfig):
    rng = random.Random(0)
    for _ in range(pytestconfig.getoption("--kill-rounds")):
        home.stop()
        shutil.rmtree(home.home, ignore_errors=True)
        with launch(["db", "start"]) as command:
            while not (home.folder / "data" / "databases" / "system").exists() and command.poll() is None:
                time.sleep(0.01)
            time.sleep(rng.uniform(0, 1.5))
            for process in [*psutil.Process(command.pid).children(), command]:
                process.kill()
        assert command.returncode == -signal.SIGKILL
        assert cli("import", EXAMPLE, "--json")["pages"] == 36


def test_a_full_disk_is_named_and_costs_no_earlier_file(add, cli, tmp_path):
    add([{"url": SITE + name, "html": body} for name, body in many_pages(20).items()])
    (tmp_path / "out.jsonl").write_text(json.dumps("earlier"))
    cli(
        "export",
        "-o",
        "out.jsonl",
        fails="free space",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
    )
    assert [path.read_text() for path in tmp_path.glob("*out.jsonl")] == ['"earlier"']


def test_large_pages_and_hubs_below_the_limits_are_stored_and_clustered(add, graph):
    index = {"url": SITE + "index", "html": html("Index", "walrus", range(50_000))}
    long = {"url": SITE + "long", "html": html("Long", "</p><p>".join(["walrus tusk " * 40] * 21_000))}
    assert add([index, long]).added == 2
    assert graph.query("MATCH (:Page {title: 'Index'})-[link:LINKS_TO]->() RETURN count(link)").rows == [[50_000]]
    assert graph.query("word_pages", {"word": "tusk"}).rows[0][0] == 40 * 21_000
    assert sum(cluster.size for cluster in graph.cluster().clusters) == 2
