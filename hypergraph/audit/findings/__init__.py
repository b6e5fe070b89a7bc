"""One list to a file. Each has a function `find(audit: Audit) -> Iterable[Finding]`, which gives the most urgent first."""
