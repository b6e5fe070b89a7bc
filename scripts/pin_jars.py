"""Rewrite the list of the server's jars and their checksums.

uv run scripts/pin_jars.py [NEO4J_VERSION] > hypergraph/server/jars.txt
"""

import hashlib
import sys
from pathlib import Path

import jgo

from hypergraph.server.jars import VERSION

BROWSER = "org.neo4j.client:neo4j-browser:5.24.0"


def main(version: str) -> None:
    repository = Path.home() / ".m2" / "repository"
    jars = [*jgo.build(f"org.neo4j:neo4j:{version}").all_jars]
    jars += [jar for jar in jgo.build(BROWSER).all_jars if jar.name.startswith("neo4j-browser")]
    downloaded = {
        (_sha256(jar), jar.name): jar for name in {jar.name for jar in jars} for jar in repository.rglob(name)
    }
    for path, digest in sorted((downloaded[_sha256(jar), jar.name], _sha256(jar)) for jar in jars):
        print(digest, path.relative_to(repository).as_posix())


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else VERSION)
