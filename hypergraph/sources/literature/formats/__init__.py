"""The table of the formats of exports. Each is a reader in the table of files."""

from hypergraph.sources.literature.formats.bibtex import BIBTEX
from hypergraph.sources.literature.formats.openalex import OPENALEX
from hypergraph.sources.literature.formats.tables import TABLE
from hypergraph.sources.literature.formats.tagged import PUBMED, RIS, WEB_OF_SCIENCE

EXPORTS = (OPENALEX, WEB_OF_SCIENCE, PUBMED, RIS, BIBTEX, TABLE)
