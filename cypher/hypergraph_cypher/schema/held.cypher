// Whether a command that is still running holds the lock $name, or waits for it.
SHOW TRANSACTIONS YIELD metaData
WHERE metaData.hypergraphLock = $name
RETURN count(*) > 0 AS held
