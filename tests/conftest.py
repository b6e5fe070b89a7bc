"""A real Neo4j for the whole suite, emptied before each test that uses it. Without one the suite fails."""

import json
import os
import subprocess
import sys
from contextlib import closing, suppress

import neo4j
import pytest
from hypothesis import settings

import hypergraph.server.managed
from hypergraph import CrawlOptions, Hypergraph
from hypergraph.graph.database import FORMAT_VERSION
from hypergraph.server.connecting import connect
from hypergraph.server.managed import ManagedServer
from samples import exported, write_jsonl
from webserver import Site

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--kill-rounds", type=int, default=1, help="how often the fault tests repeat; a round is five kills"
    )
    parser.addoption("--fuzz", action="store_true", help="run the property tests on fresh random input, without end")
    parser.addoption("--neo4j", choices=["managed", "container"], help="by default a container if Docker answers")


def pytest_configure(config):
    if config.getoption("--fuzz"):
        settings.register_profile("fuzz", derandomize=False, max_examples=10**9, deadline=None, database=None)
        settings.load_profile("fuzz")


def _docker_answers():
    import docker

    with suppress(docker.errors.DockerException), closing(docker.from_env(timeout=3)) as client:
        return client.ping()
    return False


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """No test may reach the developer's own server or home."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("HYPERGRAPH_HOME", str(tmp_path_factory.mktemp("unused-home")))
        # No server here lives to repay the slow compiler, and the jars' checksums are verified already.
        quick = "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
        patch.setenv("JAVA_TOOL_OPTIONS", quick)
        patch.setenv("OPENBLAS_NUM_THREADS", "1")  # starting more costs each command an eighth of its CPU time
        patch.setenv("NO_PROXY", ",".join(filter(None, [os.environ.get("NO_PROXY"), "127.0.0.1,localhost,.test"])))
        yield


@pytest.fixture(scope="session")
def managed(tmp_path_factory):
    """As it is emptied for each test, it would plan its queries anew all the time."""
    server = ManagedServer(tmp_path_factory.mktemp("home"))
    usual = hypergraph.server.managed.configuration

    def keeping_plans(*ports, **options):
        return usual(*ports, **options) + "dbms.cypher.min_replan_interval=1d\n"

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hypergraph.server.managed, "configuration", keeping_plans)
        server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def credentials(request):
    if (request.config.getoption("--neo4j") or ("container" if _docker_answers() else "managed")) == "managed":
        managed = request.getfixturevalue("managed")
        yield managed.start().uri, "neo4j", managed.password()
        return
    from testcontainers.community.neo4j import Neo4jContainer

    from hypergraph.server.jars import VERSION

    with Neo4jContainer(f"neo4j:{VERSION}").with_env("NEO4J_dbms_usage__report_enabled", "false") as container:
        yield container.get_connection_url(), container.username, container.password


@pytest.fixture(scope="session")
def driver(credentials):
    with neo4j.GraphDatabase.driver(credentials[0], auth=credentials[1:], notifications_min_severity="OFF") as driver:
        yield driver


@pytest.fixture
def cypher(driver, credentials, monkeypatch, tmp_path):
    """Runs a query as a user would, on an empty graph that the library and the CLI are pointed at."""
    for name, value in zip(("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD"), credentials, strict=True):
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    driver.execute_query(
        "MATCH (n) WHERE NOT (n:HypergraphFormat AND n.version = $ours) DETACH DELETE n", ours=FORMAT_VERSION
    )
    return lambda query, **parameters: [list(row) for row in driver.execute_query(query, parameters).records]


@pytest.fixture
def database(cypher):
    with closing(connect()) as database:
        yield database


@pytest.fixture
def graph(cypher):
    with Hypergraph() as graph:
        yield graph


@pytest.fixture
def add(graph, tmp_path):
    """Imports pages, given as dicts."""

    def add(pages, collection="pages", **options):
        return graph.add(write_jsonl(tmp_path / "pages.jsonl", pages), collection=collection, **options)

    return add


@pytest.fixture
def cli():
    """Runs the real command. `fails` is the text that its error must hold."""

    def cli(*arguments, fails=None, **options):
        command = [sys.executable, "-m", "hypergraph_cli", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300, **{"input": ""} | options)
        assert "Traceback" not in result.stderr
        if fails is not None:
            assert result.returncode != 0
            assert fails in result.stderr
            return result.stderr
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return cli


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A managed server of the test's own, not yet started."""
    server = ManagedServer(tmp_path / "a hôme with spaces")
    monkeypatch.setenv("HYPERGRAPH_HOME", str(server.home))
    yield server
    server.stop()


@pytest.fixture
def serve():
    sites = []

    def serve(routes, tls=None):
        sites.append(Site(routes, tls))
        return sites[-1]

    yield serve
    for site in sites:
        site.close()


@pytest.fixture
def crawl(graph):
    """Crawls a site without delay, and returns the intake and the stored pages by path."""

    def crawl(site, seed="/", force=False, **options):
        url = seed if "://" in seed else site.url + seed
        intake = graph.add(url, collection="site", crawl=CrawlOptions(**{"delay": 0} | options), force=force)
        return intake, {"/" + url.split("/", 3)[3]: row for url, row in exported(graph).items()}

    return crawl
