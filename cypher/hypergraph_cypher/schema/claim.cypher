// Mark the database as ours, in the format $version. The marker counts the ids given out, so that none is used again.
MERGE (format:HypergraphFormat {version: $version})
ON CREATE SET format.lastCollection = 0, format.lastRun = 0
