"""Drawing a report as one HTML file that works offline."""

import base64
import gzip
import hashlib
from collections.abc import Mapping
from datetime import date
from importlib.resources import files
from typing import TextIO
from urllib.parse import unquote

import jinja2
import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from hypergraph.audit import FINDING_KINDS
from hypergraph.graph import collections, reports
from hypergraph.graph.database import Database
from hypergraph.model.counts import count
from hypergraph.model.details import NOUNS
from hypergraph.model.mentions import with_names
from hypergraph.model.report import Report
from hypergraph.parsing.urls import is_web
from hypergraph.progress import Progress
from hypergraph.reporting.destinations import check_output, report_path
from hypergraph.reporting.output import Output, text_output

_SCRIPTS = (
    "data elements address lists timeline findings cards labels dots map gestures search explorer sections".split()
)
_STYLES = "page explorer print".split()
_PLAIN_BYTES = 4 << 20  # more data than this is compressed


def hand_over(database: Database, report: Report, output: Output | None, progress: Progress) -> Output:
    """Write it with its topics' names of today. Returns where it went."""
    progress("Writing the report")
    output = report_path(report) if output is None else output
    check_output(output, "report", collections.find(database, report.collection).inputs)
    with text_output(output) as file:
        write_report(report, reports.labels_of(database, report.run), file)
    return output


def write_report(report: Report, labels: Mapping[str, str], file: TextIO) -> None:
    """`labels` are the topics' names of today, by path."""
    report = _named(report, labels)
    assets = files(__package__) / "assets"
    script = "\n".join((assets / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.globals.update(count=count, is_web=is_web, unquote=unquote, spelt=_spelt)
    page = environment.from_string((assets / "report.html").read_text("utf-8")).generate(
        report=report,
        noun=NOUNS[report.material],
        clusters=[topic for topic in report.topics if "." not in topic.path],
        dates=sorted(filter(None, report.pages.dates)),
        kinds=FINDING_KINDS,
        data=_embedded({"report": report, "noun": NOUNS[report.material], "kinds": FINDING_KINDS}),
        style="\n".join((assets / f"{name}.css").read_text("utf-8") for name in _STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    file.writelines(page)


def _named(report: Report, labels: Mapping[str, str]) -> Report:
    topics = [replace(topic, label=labels[topic.path]) for topic in report.topics]
    findings = [
        replace(row, action=with_names(row.action, labels), reason=with_names(row.reason, labels))
        for row in report.findings
    ]
    return replace(report, topics=topics, findings=findings)


def _embedded(data: object) -> Markup:
    """JSON that cannot end its element or, if there is much, gzipped JSON in Base64."""
    text = msgspec.json.encode(data)
    if len(text) > _PLAIN_BYTES:
        return Markup(base64.b64encode(gzip.compress(text, compresslevel=6, mtime=0)).decode())
    return Markup(text.decode().replace("<", "\\u003c"))


def _spelt(day: str) -> str:
    when = date.fromisoformat(day)
    return f"{when.day} {when:%B %Y}"
