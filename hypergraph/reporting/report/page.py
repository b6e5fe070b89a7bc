"""The report: one HTML file that works offline."""

import base64
import hashlib
from importlib.resources import files
from typing import TextIO

import jinja2
from markupsafe import Markup

from hypergraph.audit import FINDING_KINDS
from hypergraph.audit.context import Audit
from hypergraph.graph import answers, collections
from hypergraph.graph.database import Database
from hypergraph.model.features import Features
from hypergraph.model.runs import Run
from hypergraph.parsing.local import LocalNames
from hypergraph.parsing.secrets import Secrets
from hypergraph.parsing.urls import is_web
from hypergraph.reporting.report.layout import colour, lay_out

LISTED_FINDINGS, LISTED_LINKS = 50, 300  # one more than that shows that a list is cut


def write_report(database: Database, run: Run, file: TextIO, features: Features | None = None) -> None:
    """A report is handed on, so it names no folder of this machine, and no secret from the URL of its source.

    `features` are the run's, if the caller has them at hand.
    """
    audit = Audit(database, run, LISTED_FINDINGS + 1, features)
    findings = {kind: audit.findings(kind) for kind in FINDING_KINDS}
    links = answers.cluster_links(database, run.id, LISTED_LINKS + 1)
    source = collections.find(database, run.collection).source
    names, secrets = LocalNames(run.urls), Secrets([source] if is_web(source) else [])

    def shown(value: object) -> object:
        is_text = isinstance(value, str) and not isinstance(value, Markup)
        return names.relative(secrets.url(str(value))) if is_text else value

    layout = lay_out(run, {url: fit.runner_up for url, fit in audit.fits.items()})
    data = {
        "clusters": [
            {"label": cluster.label, "colour": colour(cluster.number), "disc": disc}
            for cluster, disc in zip(run.clusters, layout.discs, strict=True)
        ],
        "pages": [
            [
                shown(m.url),
                shown(run.short_title(m.title)),
                c.number - 1,
                round(m.similarity, 3),
                *layout.pages[m.url],
                m.rank,
                shown(m.remark),
            ]
            for c in run.clusters
            for m in c.members
        ],
        "links": [[link.from_number - 1, link.to_number - 1, link.links] for link in links],
    }
    assets = files(__package__) / "assets"
    script = "\n".join((assets / name).read_text("utf-8") for name in ("map.js", "members.js"))
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined, finalize=shown
    )
    environment.globals.update(colour=colour, is_web=is_web, most_findings=LISTED_FINDINGS, most_links=LISTED_LINKS)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.from_string((assets / "report.html").read_text("utf-8")).generate(
        run=run,
        data=data,
        links=links,
        findings=findings,
        headings=FINDING_KINDS,
        style=(assets / "report.css").read_text("utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    file.writelines(page)
