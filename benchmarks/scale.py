"""Time Hypergraph from the example to a million generated pages.

    uv run benchmarks/scale.py PART [--pages N ...] [--release PYTHON]

PYTHON is that of an environment with an earlier release, which is then timed too. The parts are:

example   `run` on the example from a stopped server, best of 3
run       `run` from JSON Lines to the report, in a new home, and then `delete`
commands  every command, by the command line and by the library, but for those of the next part
servers   `browse`, `copy` to a second server, and the `db` commands, likewise
"""

import argparse
import json
import os
import tempfile
from pathlib import Path

import generate
from harness import HYPERGRAPH, clocked, header, row, throwaway_server, timed
from hypergraph import Hypergraph, SearchOptions

EXAMPLE = Path(__file__).parents[1] / "examples" / "mercury"


def example(commands, _):
    header("Program", "Seconds")
    for name, command in commands.items():
        with throwaway_server(started=False), tempfile.TemporaryDirectory() as folder:
            seconds = []
            for attempt in range(4):  # the first makes the home
                seconds.append(timed(*command, "run", EXAMPLE, "-c", attempt, "-o", Path(folder, "r.html")).seconds)
                timed(*command, "delete", "-c", attempt, "--yes")
                timed(*command, "db", "stop")
            row(name, min(seconds[1:]))


def run(commands, sizes):
    header("Program", "Pages", "Report, s", "End, s", "MB, with the server", "NMI", "Delete, s")
    for pages in sizes or [100_000]:
        with tempfile.TemporaryDirectory() as folder:
            generate.write(pages, file := Path(folder, "pages.jsonl"))
            for name, command in commands.items():
                with throwaway_server(started=False):
                    timing = timed(*command, "run", file, "-o", report := Path(folder, f"{name}.html"), file=report)
                    nmi = json.loads(timed(*command, "evaluate", "--json").output)["nmi"]
                    deleting = timed(*command, "delete", "-c", file.stem, "--yes").seconds if name == "now" else ""
                    row(name, pages, timing.until_file, timing.seconds, round(timing.megabytes), f"{nmi:.3f}", deleting)


def commands(_, sizes):
    """The library works on a copy of the collection, so that each call has as much to do as its command."""
    sizes = sizes or [1_000, 10_000]
    with throwaway_server(), Hypergraph() as graph:
        times_of(graph, 500)  # to warm the server
        times = [times_of(graph, pages) for pages in sizes]
    print_times(sizes, times)


def servers(_, sizes):
    sizes = sizes or [1_000, 10_000]
    print_times(sizes, [server_times_of(pages) for pages in sizes])


def print_times(sizes, times):
    header("Command", *(f"{pages:,} pages: {way}, s" for pages in sizes for way in ("CLI", "library")))
    for name in times[0]:
        row(name, *(seconds for its in times for seconds in its[name]))


def times_of(graph, pages):
    with tempfile.TemporaryDirectory() as folder:
        first, more, out = Path(folder, "first.jsonl"), Path(folder, "more.jsonl"), Path(folder, "out")
        generate.write(pages + pages // 10, first)
        lines = first.read_text().splitlines(keepends=True)
        first.write_text("".join(lines[:pages]))
        more.write_text("".join(lines[pages:]))
        url, word = json.loads(lines[7])["url"], json.loads(lines[7])["text"].split()[0]
        steps = {
            "import": ([first], lambda: graph.add(first, collection="library")),
            "cluster": ([], lambda: graph.cluster("library")),
            "show": ([], lambda: graph.show("library")),
            "report": (["-o", out], lambda: graph.report(out, "library")),
            "plan": ([], lambda: graph.plan("library")),
            "audit": ([], lambda: graph.audit("library")),
            "explain": ([url], lambda: graph.explain(url, "library")),
            "similar": ([url], lambda: graph.similar(url, "library")),
            "stats": ([], lambda: graph.stats("library")),
            "skipped": ([], lambda: graph.skipped("library")),
            "runs": ([], lambda: graph.runs("library")),
            "evaluate": ([], lambda: graph.evaluate("library")),
            "rename": ([1, "Name"], lambda: graph.rename(1, "Name", "library")),
            "export": (["-o", f"{out}.jsonl"], lambda: graph.export("jsonl", f"{out}.jsonl", "library")),
            "import a tenth more": ([more], lambda: graph.add(more, collection="library")),
            "assign": ([], lambda: graph.assign("library")),
            "cluster again": ([], lambda: graph.cluster("library")),
            "compare": ([], lambda: graph.compare(collection="library")),
        }
        times = {
            name: (timed(*HYPERGRAPH, name.split()[0], *arguments, "-c", "cli").seconds, clocked(call)[0])
            for name, (arguments, call) in steps.items()
        }
        times["query"] = timed(*HYPERGRAPH, "query", "clusters").seconds, clocked(graph.query, "clusters")[0]
        times["collections"] = timed(*HYPERGRAPH, "collections").seconds, clocked(graph.collections)[0]
        times["search"] = (
            timed(*HYPERGRAPH, "search", word, "--source", "graph", "--in", "cli").seconds,
            clocked(graph.search, word, "found", SearchOptions(source="graph", within="library"))[0],
        )
        times["delete"] = (
            timed(*HYPERGRAPH, "delete", "-c", "cli", "--yes").seconds,
            clocked(graph.delete_collection, "library")[0],
        )
        for collection in graph.collections():
            graph.delete_collection(collection.name)
        return times


def server_times_of(pages):
    """The library's `copy` replaces the command's, so it has more to do."""
    with (
        throwaway_server() as other,
        throwaway_server() as server,
        Hypergraph() as graph,
        tempfile.TemporaryDirectory() as folder,
    ):
        generate.write(pages, file := Path(folder, "pages.jsonl"))
        graph.run(file, report=False)
        uri, dump = other.status().uri, Path(folder, "all.dump")
        os.environ["HYPERGRAPH_TARGET_PASSWORD"] = other.password()
        steps = {
            "browse": (["--no-open"], graph.browser_url),
            "copy": ([uri], lambda: graph.copy(uri, "neo4j", other.password())),
            "db status": ([], graph.server_status),
            "db stop": ([], lambda: graph.server.stop()),
            "db start": ([], lambda: graph.server.start()),
            "db dump": ([dump, "--yes"], lambda: graph.server.dump(dump)),
            "db load": ([dump, "--yes"], lambda: graph.server.load(dump, overwrite=True)),
        }
        times = {}
        for name, (arguments, call) in steps.items():
            prepare = server.stop if name == "db start" else server.start
            prepare()
            by_command = timed(*HYPERGRAPH, *name.split(), *arguments).seconds
            prepare()
            times[name] = by_command, clocked(call)[0]
        return times


PARTS = {part.__name__: part for part in (example, run, commands, servers)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--pages", type=int, nargs="+")
    parser.add_argument("--release")
    arguments = parser.parse_args()
    programs = {"now": HYPERGRAPH} | ({"release": [arguments.release, *HYPERGRAPH[1:]]} if arguments.release else {})
    PARTS[arguments.part](programs, arguments.pages)
