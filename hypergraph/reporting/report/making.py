"""Making a run's report, once, from the pages as they then are."""

from collections import Counter

from hypergraph.audit import FINDING_KINDS
from hypergraph.audit.context import Audit
from hypergraph.audit.plan import plan_of
from hypergraph.graph import answers, reports, runs
from hypergraph.graph.database import Database
from hypergraph.model.features import Features
from hypergraph.model.report import Changes, Method, Report, Row, Topic, Work
from hypergraph.model.results import Finding
from hypergraph.model.runs import Cluster, Run
from hypergraph.model.titles import SiteName
from hypergraph.parsing.urls import is_web
from hypergraph.reporting.colours import colour
from hypergraph.reporting.report.columns import columns_of
from hypergraph.reporting.report.places import Places
from hypergraph.topics.comparing import compare

_NUGGETS = 3
_ONE_SITE = 0.9  # the share of the pages that are on one host


def report_of(database: Database, run_id: int) -> Report:
    """The one that the run keeps. A run without one gets it now."""
    return reports.stored_report(database, run_id) or make_report(database, runs.load_run(database, None, run_id))


def make_report(database: Database, run: Run, features: Features | None = None) -> Report:
    """And store it. `features` are the run's, if the caller has them at hand."""
    audit = Audit(database, run, features)
    places = Places(run, audit.local, audit.collection.source)
    pages = columns_of(audit, places)
    lists = {kind: audit.findings(kind) for kind in FINDING_KINDS}
    findings = [(kind, finding) for kind, found in lists.items() for finding in found]
    numbers = {id(finding): number for number, (_, finding) in enumerate(findings)}
    days = {info.id: info.created[: len("2000-01-01")] for info in runs.list_runs(database, run.collection)}
    report = Report(
        name=places.shown(_name_of(run)),
        collection=run.collection,
        run=run.id,
        part=run.part,
        day=days[run.id],
        material=run.details.material,
        notes=run.notes,
        pages=pages,
        topics=[_topic(run, topic, places) for topic in run.topics],
        findings=[_row(kind, finding, places) for kind, finding in findings],
        plan=[numbers[id(finding)] for _, finding in plan_of(lists)],
        ties=[tie for tie in answers.cluster_links(database, run.id) if min(tie.from_pages, tie.to_pages) > 1],
        seminal=[Work(places.of(work.url, work.title), work.links) for work in audit.most_cited if work.links > 1],
        changes=_changes(database, run, days, places),
        method=Method(run.method, run.seed, run.weights, run.details.k_scores, run.details.weight_table),
    )
    reports.save_report(database, report)
    return report


def _name_of(run: Run) -> str:
    """What a site calls itself in its titles, or else its host."""
    if run.details.material != "site":
        return run.collection
    titles = [member.title for member in run.members]
    hosts = Counter(member.url.split("/")[2] for member in run.members if is_web(member.url))
    main_hosts = (host for host, pages in hosts.items() if pages > _ONE_SITE * len(titles))
    return SiteName.of(titles).as_written(titles) or next(main_hosts, run.collection)


def _topic(run: Run, topic: Cluster, places: Places) -> Topic:
    return Topic(
        path=topic.path,
        label=topic.label,
        colour=colour(int(topic.path.partition(".")[0])),
        size=topic.size,
        keywords=list(map(places.shown, topic.keywords)),
        start=places.of(topic.start.url, topic.start.title) if topic.start else None,
        start_reason=topic.start_reason,
        nuggets={
            heading: [places.of(page.url, page.title) for page in pages[:_NUGGETS]]
            for heading, pages in run.card_of(topic).items()
        },
        authors=topic.authors if run.details.material == "papers" else {},
    )


def _row(kind: str, finding: Finding, places: Places) -> Row:
    return Row(
        kind=kind,
        page=places.of(finding.url, finding.title),
        action=places.shown(finding.action),
        reason=places.shown(finding.reason),
        related=places.of(finding.related, finding.related_title) if finding.related and not finding.pages else None,
        anchor=finding.anchor and places.shown(finding.anchor),
        sentence=finding.sentence and places.shown(finding.sentence),
        pages=list(map(places.of, finding.pages)),
        topic=finding.topic,
    )


def _changes(database: Database, run: Run, days: dict[int, str], places: Places) -> Changes | None:
    """`days` are those of the collection's runs. A drill-down is compared with none."""
    earlier = [whole.id for whole in runs.whole_runs(database, run.collection) if whole.id < run.id]
    if run.part or not earlier:
        return None
    before = next((one for one in earlier if one == run.details.continues), earlier[0])
    found = compare(database, runs.load_run(database, None, before), run)
    return Changes(days[before], found.changes, [(page.kind, places.of(page.url, page.title)) for page in found.pages])
