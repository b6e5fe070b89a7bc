"""The small site that the guides use, which is installed with the package."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from hypergraph.errors import InputError


def write_example(folder: Path) -> None:
    if folder.exists():
        raise InputError(f"{folder} exists already. Use it, or name another folder.")
    shutil.copytree(str(distribution("hypergraph-topics").locate_file("hypergraph_example")), folder)
