"""Link targets that answered with an error, or have no file."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from more_itertools import map_reduce

from hypergraph.audit.context import Audit, ranked
from hypergraph.audit.folders import folders_above, shown_folder, slug_of
from hypergraph.graph import targets
from hypergraph.graph.targets import BrokenLink
from hypergraph.model.counts import count
from hypergraph.model.records import NOT_FOUND
from hypergraph.model.results import Finding

# What a host's proxy answers for, and what a script or a template was to fill in
_REWRITTEN = re.compile(r"/cdn-cgi/|/\.netlify/|/_vercel/|\{\{|\$\{|\{%|<%|['\"] ?\+|\+ ?['\"]|/(?:undefined|null)$")
_DOWNLOAD = re.compile(
    r"\.(?!(?:[sx]?html?|php|aspx?|jsp|cfm|mdx?|markdown|com|org|net)$)[a-z][a-z0-9]{1,3}$", re.IGNORECASE
)
_WHOLE_FOLDER = 5  # targets in a folder of which the copy has nothing
_TEMPLATE_PAGES = 10  # from which a link outside the text is worth mending


def find(audit: Audit) -> list[Finding]:
    """The score is the number of pages that have it in their text. Below 1 come first the others, and then those in doubt."""
    broken = targets.broken_links(audit.database, audit.collection)
    absent = _absent_folders(audit, broken)
    lacks_downloads = _lacks_downloads(audit, broken)
    # Old addresses live on in texts. Where the menus lead into a folder too, the copy is at fault.
    only_in_text = set(absent.values()) - {absent.get(one.key) for one in broken if not one.in_content}
    successors = _by_slug(audit) if broken else {}
    found = []
    for target in broken:
        doubt, successor = None, successors.get(slug_of(target.key))
        if _REWRITTEN.search(unquote(target.key)):
            doubt = "The host or a script may rewrite it for readers."
        elif target.has_no_file and lacks_downloads and _DOWNLOAD.search(target.key):
            doubt = "This copy lacks most images and downloads, so the live site may have it."
        elif (folder := absent.get(target.key)) and not (successor is not None and folder in only_in_text):
            doubt = f"This copy has nothing under {audit.local.relative(shown_folder(folder))}, so the live site may have it."
        found.append(_doubtful(audit, target, doubt) if doubt else _finding(audit, target, successor))
    return ranked(found)


def _absent_folders(audit: Audit, broken: list[BrokenLink]) -> dict[str, str]:
    """By a target's key, the folder above it that many links lead into and that has no page."""
    if audit.run.details.material != "site" or not (lacking := [target.key for target in broken if target.has_no_file]):
        return {}
    present = {folder for key in targets.page_keys(audit.database, audit.collection) for folder in folders_above(key)}

    def highest_absent() -> Iterator[tuple[str, str]]:
        for key in lacking:
            if folder := next((folder for folder in folders_above(key) if folder not in present), None):
                yield key, folder

    folders = dict(highest_absent())
    sizes = Counter(folders.values())
    return {key: folder for key, folder in folders.items() if sizes[folder] >= _WHOLE_FOLDER}


def _lacks_downloads(audit: Audit, broken: list[BrokenLink]) -> bool:
    lacking = sum(target.has_no_file and bool(_DOWNLOAD.search(target.key)) for target in broken)
    return lacking > 0 and lacking > targets.count_downloads(audit.database, audit.collection)


def _by_slug(audit: Audit) -> dict[str, int]:
    """The rows of the pages whose address ends as no other does."""
    rows = map_reduce(audit.rows.values(), lambda row: slug_of(audit.features.pages[row].key))
    return {slug: found[0] for slug, found in rows.items() if len(found) == 1 and slug}


def _finding(audit: Audit, target: BrokenLink, successor: int | None) -> Finding:
    """`successor` is the row of a page whose address ends as the target's does."""
    in_text = [url for url in target.in_content if url in audit.rows]
    elsewhere = len(target.pages) - len(in_text)
    places = [f"in the text of {audit.count(len(in_text))}"] if in_text else []
    places += [f"in the menus or listings of {count(elsewhere, 'page')}"] if elsewhere else []
    reason = f"{_cause(audit, target)}, and the link is {' and '.join(places)}."
    gain = sum(audit.reach[audit.rows[url]] for url in in_text) ** 0.5
    if in_text and successor is not None:
        action = f"Point the links to {audit.quoted(successor)}, whose address ends the same."
    elif audit.run.details.material == "notes":  # a note is often linked to before it is written
        name = posixpath.basename(unquote(target.url)).removesuffix(".md")
        action, gain = f"Write the note “{name}”, or mend the links to it.", gain / 2 * (len(in_text) > 1)
    elif in_text:
        action = "Mend or remove the links to it, or redirect it."
    else:
        action = "Mend or remove the link to it in the site's template."
        gain = 0.8 * (sum(url in audit.rows for url in target.pages) >= _TEMPLATE_PAGES)
    pages = tuple(dict.fromkeys([*in_text, *target.pages]))
    score = len(in_text) or 1 - 0.5 / (1 + elsewhere)
    return Finding(target.url, "", score, reason, pages[0], action=action, pages=pages, gain=float(gain))


def _doubtful(audit: Audit, target: BrokenLink, doubt: str) -> Finding:
    pages = tuple(dict.fromkeys([*target.in_content, *target.pages]))
    score = 0.5 - 0.5 / (1 + len(pages))
    reason = f"{_cause(audit, target)}. {doubt}"
    return Finding(target.url, "", score, reason, pages[0], action="Try it on the live site.", pages=pages)


def _cause(audit: Audit, target: BrokenLink) -> str:
    if target.has_no_file:
        return "There is no such file"
    if audit.run.details.material == "notes":
        return "There is no such note"
    return "It is not found" if target.status in NOT_FOUND else f"It answers with HTTP {target.status}"
