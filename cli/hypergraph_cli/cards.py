"""Runs and intakes, as people read them."""

from collections import Counter

from hypergraph import Cluster, Intake, PageRef, Run
from hypergraph_cli.outline import show_outline
from hypergraph_cli.terminal import count, notice, records, say

_LISTED, _RANKS = 3, 15
_HEADINGS = ("Most typical", "Best hub", "Top authority", "Links to", "Linked from")
_LEGEND = (
    "Most typical (the Summary) has the topic's words. The best hub (Review) links to what its pages link to, and the",
    "top authority (Breakthrough) is linked from where they are. Then come their shared References and Citations.",
)


def show_run(run: Run, *, members: bool = False) -> None:
    _heading(run)
    if len(run.topics) > 1:
        say()
        show_outline(run.clusters)
    for cluster in run.clusters:
        _card(run, cluster, members)
    say()
    for line in _LEGEND if run.clusters else ():
        say(line, dim=True)
    for reason, number in Counter(run.unclustered.values()).items():
        say(f"Set aside, {count(number, 'page')}: {reason}")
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
    say(f"{name}: {count(len(run.clusters), 'cluster')} of {count(len(run.members), 'page')}{beneath}", bold=True)
    weights = run.weights
    shares = f"words {weights.words:.2f}, out-links {weights.out_links:.2f}, in-links {weights.in_links:.2f}"
    say(f"Run {run.id}, {run.method}; weights: {shares}", dim=True)
    if run.details.continues:
        say(f"It carries on the topics of run {run.details.continues}. --fresh starts from scratch.", dim=True)
    for note in run.notes:
        say(note)


def _card(run: Run, cluster: Cluster, members: bool) -> None:
    say()
    say(f"{cluster.path}. {cluster.label}  ({count(cluster.size, 'page')})", bold=True, fg="cyan")
    if start := cluster.start:
        say(f"   {'Start here':<13} {page_line(start, run.short_title(start.title))}")
        say(f"   {'':<13} ({cluster.start_reason})", dim=True)
    say(f"   {'Keywords':<13} {', '.join(cluster.keywords) or '(none)'}")
    for name, pages in zip(_HEADINGS, cluster.page_nuggets.values(), strict=True):
        for place, page in enumerate(pages[:_LISTED]):
            say(f"   {'' if place else name:<13} {page_line(page, run.short_title(page.title))}")
    if ranks := sorted(member.rank for member in cluster.members if member.rank is not None):
        say(f"   {'Ranks':<13} {', '.join(map(str, ranks[:_RANKS]))}{', …' if len(ranks) > _RANKS else ''}")
    poor = sum(member.poor_fit for member in cluster.members)
    copies = sum(member.duplicate_of is not None for member in cluster.members)
    if flags := [count(n, kind) for n, kind in ((poor, "poor fit"), (copies, "duplicate")) if n]:
        say(f"   {'Includes':<13} {' and '.join(flags)}", dim=True)
    for member in cluster.members if members else ():
        say(
            f"   {member.similarity:>13.2f} {page_line(member, run.short_title(member.title))}  {member.remark}".rstrip()
        )


def page_line(page: PageRef, title: str) -> str:
    title = title if len(title) <= 70 else title[:69] + "…"
    return "  ".join(filter(None, ["" if page.rank is None else f"#{page.rank}", title, page.url]))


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
    if intake.stopped:
        write(f"  Stopped at {intake.stopped}. Run it again, with a higher --max-pages if need be, to go on.")
