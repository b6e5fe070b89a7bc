"""The report: one HTML file that works offline."""

import base64
import hashlib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, TextIO

import jinja2
from markupsafe import Markup

from hypergraph.model.options import FINDING_KINDS, FindingKind
from hypergraph.model.results import Finding, Run
from hypergraph.parsing.local import LocalNames
from hypergraph.parsing.secrets import Secrets
from hypergraph.parsing.urls import is_web
from hypergraph.reporting.report.layout import colour, lay_out

LISTED_FINDINGS, LISTED_LINKS = 50, 300  # one more than that shows that a list is cut


def write_report(
    run: Run,
    runners_up: Mapping[str, int | None],
    links: list[dict[str, Any]],
    findings: dict[FindingKind, list[Finding]],
    source: str,
    file: TextIO,
) -> None:
    """A report is handed on, so it names no folder of this machine, and no secret from the URL of its `source`."""
    names, secrets = LocalNames(run.urls), Secrets([source] if is_web(source) else [])

    def shown(value: object) -> object:
        is_text = isinstance(value, str) and not isinstance(value, Markup)
        return names.relative(secrets.url(str(value))) if is_text else value

    layout = lay_out(run, runners_up)
    data = {
        "clusters": [
            {"label": cluster.label, "colour": colour(cluster.number), "disc": disc}
            for cluster, disc in zip(run.clusters, layout.discs, strict=True)
        ],
        "pages": [
            [
                shown(m.url),
                shown(run.short_title(m)),
                c.number - 1,
                round(m.similarity, 3),
                *layout.pages[m.url],
                m.rank,
                shown(m.remark),
            ]
            for c in run.clusters
            for m in c.members
        ],
        "links": [[link["fromNumber"] - 1, link["toNumber"] - 1, link["links"]] for link in links],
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
