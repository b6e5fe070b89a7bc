"""The small samples that the guides use, which are installed with the package."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from hypergraph.errors import InputError
from hypergraph.model.options import EXAMPLE_FOLDERS, Example, check_choice


def write_example(folder: Path, kind: Example) -> None:
    check_choice("example", kind, Example)
    if folder.exists():
        raise InputError(f"{folder} exists already. Use it, or name another folder.")
    shutil.copytree(
        str(distribution("hypergraph-topics").locate_file(f"hypergraph_examples/{EXAMPLE_FOLDERS[kind]}")), folder
    )
