"""The exceptions of the library. Each message names the cause and the way out."""


class HypergraphError(Exception):
    """The root of every error that Hypergraph raises on purpose."""


class InputError(HypergraphError):
    """A file, URL, name or option cannot be used."""


class DatabaseError(HypergraphError):
    """Neo4j cannot be fetched, started, reached or used."""


class PageError(HypergraphError):
    """One page cannot be used. The message is the reason under which a summary counts it."""
