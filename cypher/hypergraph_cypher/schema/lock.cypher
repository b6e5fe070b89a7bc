// Take the lock that lets one writer at a time at the graph. It is held until the transaction ends.
MATCH (format:HypergraphFormat)
SET format.version = format.version
