// The marker's counters, if the database holds no other node.
MATCH (format:HypergraphFormat)
WHERE COUNT { () } = 1 AND NOT EXISTS { ()--() }
RETURN format.lastCollection AS lastCollection, format.lastRun AS lastRun
