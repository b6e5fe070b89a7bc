"""The `hypergraph` command: it parses, calls the library and prints. Heavy imports wait until a command needs them."""

import gc
import sys


def main() -> None:
    gc.set_threshold(100_000)  # imports and query results make many objects and few cycles
    from hypergraph.errors import HypergraphError, file_errors
    from hypergraph_cli.app import app
    from hypergraph_cli.terminal import printable

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        with file_errors():  # of standard output
            app(prog_name="hypergraph")
    except HypergraphError as error:
        sys.exit(f"Error: {printable(str(error), keep_lines=True)}")
