// Whether a command that is still running holds the lock $name, or waits for it.
SHOW TRANSACTIONS YIELD metaData, status
WHERE metaData.hypergraphLock = $name AND NOT status STARTS WITH 'Terminated'
RETURN count(*) > 0 AS held
