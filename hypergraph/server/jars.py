"""The pinned Neo4j server: a list of jars, downloaded once and checked at every start."""

import hashlib
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import filelock
import platformdirs
lazy import httpx
lazy from jgo.constants import MAVEN_CENTRAL_URL

from hypergraph.errors import DatabaseError
from hypergraph.progress import Progress

VERSION = "5.26.30"

_log = logging.getLogger("hypergraph")


def class_path(progress: Progress) -> list[Path]:
    """The server's jars, fetching those that are missing or damaged. Every home shares them. Browser's is last."""
    folder = Path(os.environ.get("HYPERGRAPH_CACHE") or platformdirs.user_cache_path("hypergraph")).absolute() / "jars"
    folder.mkdir(parents=True, exist_ok=True)
    pins = [line.split() for line in files(__package__).joinpath("jars.txt").read_text().splitlines()]
    jars = [(folder / f"{digest[:8]}-{name.rpartition('/')[2]}", digest, name) for digest, name in pins]
    with filelock.FileLock(folder / "lock"):
        missing = [(path, digest, name) for path, digest, name in jars if _digest(path) != digest]
        if missing:
            _log.info("Downloading Neo4j %s to %s (once, about 150 MB).", VERSION, folder)
            _download(missing, progress)
    return sorted((path for path, _, _ in jars), key=lambda path: "neo4j-browser" in path.name)


def _digest(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def _download(jars: list[tuple[Path, str, str]], progress: Progress) -> None:
    repository = os.environ.get("HYPERGRAPH_MAVEN_URL") or MAVEN_CENTRAL_URL

    def fetch(jar: tuple[Path, str, str]) -> None:
        path, digest, name = jar
        for _ in range(3):
            try:
                response = client.get(name)
            except httpx.HTTPError as error:
                cause = str(error) or type(error).__name__
                continue
            if hashlib.sha256(response.content).hexdigest() == digest:
                path.write_bytes(response.content)
                return
            cause = "its checksum is wrong" if response.is_success else f"HTTP {response.status_code}"
        raise DatabaseError(
            f"Could not download {name.rpartition('/')[2]} from {client.base_url.host}: {cause}. Try again, name a "
            "Maven mirror in HYPERGRAPH_MAVEN_URL, or set NEO4J_URI to use a server of your own."
        )

    try:
        client = httpx.Client(base_url=repository, timeout=60, follow_redirects=True)
    except (ValueError, httpx.InvalidURL) as error:
        raise DatabaseError(
            "Cannot download Neo4j: HYPERGRAPH_MAVEN_URL or a *_PROXY variable is no usable URL."
        ) from error
    with client, ThreadPoolExecutor(8) as pool:
        for done, _ in enumerate(pool.map(fetch, jars), 1):
            progress("Downloading Neo4j", done, len(jars))
