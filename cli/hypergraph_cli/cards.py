"""Runs and intakes, as people read them."""

from collections import Counter

from hypergraph import Cluster, Intake, PageRef, Run
from hypergraph.model.counts import count
from hypergraph.model.details import NOUNS
from hypergraph_cli.outline import show_outline
from hypergraph_cli.terminal import notice, records, say

_LISTED, _RANKS, _YEARS = 3, 15, 6
_TITLE, _PAPER_TITLE = 70, 100  # characters


_OF_PAGES = (
    "Most typical (the Summary) has the topic's words. The best hub (Review) links to what its pages link to, and the",
    "top authority (Breakthrough) is linked from where they are. Then come their shared References and Citations.",
)
_LEGENDS = {
    "site": _OF_PAGES,
    "notes": (
        "The most typical note has the topic's words. The best hub links to what its notes link to, and the top authority",
        "is linked from where they are.",
    ),
    "papers": (
        "A topic without a review has its best overview: the paper that cites most of what the others cite. The",
        "breakthrough is the one most cited together with the others. What a topic builds on may lie outside your export.",
    ),
}


def show_run(run: Run, *, members: bool = False) -> None:
    _heading(run)
    if len(run.topics) > 1:
        say()
        show_outline(run.clusters)
    for cluster in run.clusters:
        _card(run, cluster, members)
    say()
    for line in _LEGENDS[run.details.material] if run.clusters else ():
        say(line, dim=True)
    for reason, number in Counter(run.unclustered.values()).items():
        say(f"Set aside, {count(number, NOUNS[run.details.material])}: {reason}")
    if table := run.details.weight_table:
        say()
        records(table)
    if scores := run.details.k_scores:
        best = sorted(scores, key=lambda row: -row.score)[:5]
        say()
        say("Best scores for k: " + ", ".join(f"{row.k} ({row.score:.3f})" for row in best), dim=True)


def show_tree(run: Run) -> None:
    _heading(run)
    say()
    show_outline(run.clusters, whole=True)


def _heading(run: Run) -> None:
    name = f"{run.collection}, only {run.part}" if run.part else run.collection
    subtopics = len(run.topics) - len(run.clusters)
    beneath = f", with {count(subtopics, 'subtopic')}" if subtopics else ""
    say(
        f"{name}: {count(len(run.clusters), 'cluster')} of {count(len(run.members), NOUNS[run.details.material])}{beneath}",
        bold=True,
    )
    weights = run.weights
    shares = f"words {weights.words:.2f}, out-links {weights.out_links:.2f}, in-links {weights.in_links:.2f}"
    say(f"Run {run.id}, {run.method}; weights: {shares}", dim=True)
    if run.details.continues:
        say(f"It carries on the topics of run {run.details.continues}. --fresh starts from scratch.", dim=True)
    for note in run.notes:
        say(note)


def _card(run: Run, cluster: Cluster, members: bool) -> None:
    say()
    say(f"{cluster.path}. {cluster.label}  ({count(cluster.size, NOUNS[run.details.material])})", bold=True, fg="cyan")
    if start := cluster.start:
        say(f"   {'Start here':<13} {_page_line(run, start)}")
        say(f"   {'':<13} ({cluster.start_reason})", dim=True)
    say(f"   {'Keywords':<13} {', '.join(cluster.keywords) or '(none)'}")
    if cluster.years:
        say(f"   {'Years':<13} {_years(cluster.years)}")
    if cluster.authors and run.details.material == "papers":
        say(f"   {'Authors':<13} {'; '.join(f'{name} ({papers})' for name, papers in cluster.authors.items())}")
    for heading, pages in run.card_of(cluster).items():
        for place, page in enumerate(pages[:_LISTED]):
            say(f"   {'' if place else heading:<13} {_page_line(run, page)}")
    if ranks := sorted(member.rank for member in cluster.members if member.rank is not None):
        say(f"   {'Ranks':<13} {', '.join(map(str, ranks[:_RANKS]))}{', …' if len(ranks) > _RANKS else ''}")
    poor = sum(member.poor_fit for member in cluster.members)
    copies = sum(member.duplicate_of is not None for member in cluster.members)
    if flags := [count(n, kind) for n, kind in ((poor, "poor fit"), (copies, "duplicate")) if n]:
        say(f"   {'Includes':<13} {' and '.join(flags)}", dim=True)
    for member in cluster.members if members else ():
        say(f"   {member.similarity:>13.2f} {_page_line(run, member)}  {member.remark}".rstrip())


def _years(years: dict[str, int]) -> str:
    """The latest, and all before them as one."""
    counts = list(years.items())
    if len(counts) > _YEARS:
        early, late = counts[: 1 - _YEARS], counts[1 - _YEARS :]
        counts = [(f"{early[0][0]}–{early[-1][0]}", sum(pages for _, pages in early)), *late]
    return ", ".join(f"{year} ({pages:,})" for year, pages in counts)


def _page_line(run: Run, page: PageRef) -> str:
    title, member = run.name_of(page), run.member(page.url)
    place = member.path if member and member.path and page.url.startswith("file:") else page.url
    room = _PAPER_TITLE if run.details.material == "papers" else _TITLE
    title = title if len(title) <= room else title[: room - 1] + "…"
    return "  ".join(filter(None, ["" if page.rank is None else f"#{page.rank}", title, place]))


def show_intake(intake: Intake, *, aside: bool = False) -> None:
    """`aside` sends it to standard error, when it is not the command's result."""
    write = notice if aside else say
    parts = [
        f"{getattr(intake, name):,} {name}"
        for name in ("added", "changed", "unchanged", "removed")
        if getattr(intake, name)
    ]
    if intake.aliases:
        parts.append(count(intake.aliases, "redirect"))
    write(f"{intake.collection}: {count(intake.pages, 'page')} ({', '.join(parts) or 'no change'})")
    for reason, number in intake.skipped.items():
        write(f"  skipped {number:,}: {reason}")
    for note in intake.notes:
        write(f"  {note}")
    if intake.stopped:
        write(f"  Stopped at {intake.stopped}. Run it again, with a higher --max-pages if need be, to go on.")
