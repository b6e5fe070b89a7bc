// Take the lock $name. The transaction is never committed: the uniqueness constraint makes any other wait until it ends.
MERGE (:HypergraphLock {name: $name})
