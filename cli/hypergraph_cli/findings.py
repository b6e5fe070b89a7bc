"""Commands that say what to mend."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import unquote

from typer import Argument, Option, Typer

from hypergraph import Finding, Step, Table
from hypergraph.audit import FINDING_KINDS
from hypergraph.model.options import NO_LIMIT
from hypergraph_cli import parameters as p
from hypergraph_cli import terminal
from hypergraph_cli.display import opened
from hypergraph_cli.terminal import say

commands = Typer()

if TYPE_CHECKING:
    FindingKind = str
else:
    FindingKind = Literal[tuple(FINDING_KINDS)]  # so that the help lists them

Rows = Annotated[
    int | None, Option("--limit", "-n", min=1, max=NO_LIMIT, help="Rows a list: 10, or all for CSV and JSON.")
]

_SHOWN, _PAGES = 10, 3
_COLUMNS = [part.name for part in fields(Finding)]


@commands.command()
def plan(
    collection: p.Collection = None,
    run: p.RunId = None,
    limit: Rows = None,
    as_csv: p.Csv = False,
    as_json: p.Json = False,
) -> None:
    """Say what to do first: the findings that are worth acting on, in one order.

    Example: hypergraph plan --csv > plan.csv
    """
    limit = _limit(limit, as_csv, as_json)

    def show(shown: list[Step]) -> None:
        _heading("Things to do", len(steps), limit)
        for number, step in enumerate(shown, 1):
            _show(step, f"{number}.")
        if changes:
            kinds = Counter(page.kind for page in changes.pages)
            pages = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items()) or "none differs"
            say()
            say(f"Pages since run {changes.before}: {pages}. `hypergraph compare` has the topics too.")

    with opened() as graph:
        info = graph.run_info(collection, run=run)
        steps = graph.plan(run=info.id)
        has_earlier = any(other.id < info.id for other in graph.runs(info.collection))
        # The pages that a drill-down leaves out are not gone.
        tells_changes = has_earlier and not (as_csv or as_json) and not graph.show(run=info.id).part
        changes = graph.compare(after=info.id) if tells_changes else None
    if as_csv:
        terminal.emit_table(_table((step.kind, step) for step in steps[:limit]), as_csv, as_json)
    else:
        terminal.emit(steps[:limit], as_json, show)


@commands.command()
def audit(
    kind: Annotated[FindingKind | None, Argument(help="One list. By default all of them.")] = None,
    collection: p.Collection = None,
    run: p.RunId = None,
    limit: Rows = None,
    as_csv: p.Csv = False,
    as_json: p.Json = False,
) -> None:
    """List misfiled pages, missing and broken links, and more.

    Example: hypergraph audit missing-links --csv > links.csv
    """
    limit = _limit(limit, as_csv, as_json)

    def show(lists: dict[str, list[Finding]]) -> None:
        for name, findings in lists.items():
            _heading(f"{FINDING_KINDS[name].heading} ({name})", len(whole[name]), limit)
            for finding in findings:
                _show(finding, "")
            say()

    with opened() as graph:
        whole = graph.audit(collection, run=run, kinds=[kind] if kind else FINDING_KINDS)
    result = {name: findings[:limit] for name, findings in whole.items()}
    if as_csv:
        terminal.emit_table(_table((name, one) for name, found in result.items() for one in found), as_csv, as_json)
    else:
        terminal.emit(result, as_json, show)


def _limit(given: int | None, as_csv: bool, as_json: bool) -> int:
    return given or (NO_LIMIT if as_csv or as_json else _SHOWN)


def _table(findings: Iterable[tuple[str, Finding]]) -> Table:
    """Each finding comes after the name of its list."""
    rows = [[name, *(getattr(finding, column) for column in _COLUMNS)] for name, finding in findings]
    return Table(["list", *_COLUMNS], rows)


def _heading(name: str, rows: int, limit: int) -> None:
    more = ", and -n shows more" if rows > limit else ""
    say(f"{name}: {f'{rows:,}' if rows else 'none found'}{more}", bold=True, fg="cyan")


def _show(finding: Finding, number: str) -> None:
    say(f"{number:>3} {_place(finding.url)}")
    say(f"      {finding.action}", bold=True)
    if finding.sentence:
        say(f"      “{finding.sentence}”", dim=True)
    say(f"      {finding.reason}")
    for url in finding.pages[:_PAGES] or filter(None, [finding.related]):
        say(f"      {'on' if finding.pages else '→'} {_place(url)}")
    if len(finding.pages) > _PAGES:
        say(f"      and {len(finding.pages) - _PAGES:,} more, which --csv lists")


def _place(url: str) -> str:
    """A file by its path."""
    return unquote(url.removeprefix("file://")) if url.startswith("file://") else url
