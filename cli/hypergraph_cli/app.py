"""The list of commands."""

import typer

from hypergraph_cli import answers, clusters, exports, findings, pages, queries, server, store

app = typer.Typer(
    help="Find the topics in a pile of linked pages, and where to start reading.\n\n"
    "Start with: hypergraph run https://example.org/docs/",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Rich's help takes longer to import than everything else together
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (
    pages.commands,
    clusters.commands,
    findings.commands,
    answers.commands,
    queries.commands,
    exports.commands,
    store.commands,
):
    app.add_typer(commands)
app.add_typer(server.commands, name="db")
