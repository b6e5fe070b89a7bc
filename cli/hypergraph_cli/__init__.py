"""The `hypergraph` command: it parses, calls the library and prints. Heavy imports wait until a command needs them."""

import gc
import sys


def main() -> None:
    gc.set_threshold(100_000)  # imports and query results make many objects and few cycles
    from hypergraph import HypergraphError
    from hypergraph_cli.app import app
    from hypergraph_cli.terminal import plain

    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="hypergraph")
    except HypergraphError as error:
        sys.exit(f"Error: {plain(str(error), keep_lines=True)}")
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        sys.exit(
            f"Error: {error.strerror or error}{place}. Check the path, its permissions and the free space, and try again."
        )
