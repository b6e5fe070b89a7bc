"""The known category of each page, to score a run against."""

from pathlib import Path

from hypergraph.errors import InputError
from hypergraph.parsing.dois import doi_in, doi_url
from hypergraph.parsing.hosts import BARE_HOST
from hypergraph.parsing.urls import address_of
from hypergraph.sources.files.sheets import parse_sheet, sheet_text


def read_labels(path: Path) -> dict[str, str]:
    """Labels by page key, or by whatever else names a page.

    `Node.js` may be a host or an identifier, so it gets the key of each.
    """
    labels: dict[str, str] = {}
    for entry in parse_sheet(path, sheet_text(path)).entries:
        as_host = f"https://{entry.written}" if BARE_HOST.fullmatch(entry.written) else entry.written
        as_doi = doi_url(doi) if (doi := doi_in(entry.written)) else entry.written
        try:
            keys = {address_of(name).key for name in (as_host, as_doi, entry.written)}
        except ValueError as error:
            raise InputError(f"{path}, line {entry.line}: the URL is malformed. Mend or remove the row.") from error
        for key in keys:
            if entry.label and labels.setdefault(key, entry.label) != entry.label:
                raise InputError(
                    f"{path}, line {entry.line}: this URL was labelled {labels[key]!r} above. Keep one label."
                )
    if not labels:
        raise InputError(f"{path} has no labels. It needs a column headed label or category beside the URLs.")
    return labels
