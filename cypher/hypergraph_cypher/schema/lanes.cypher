// Take the locks of the $lanes, in which writers that cannot conflict work side by side. They last until the transaction ends.
UNWIND $lanes AS lane
MERGE (lock:HypergraphLock {name: 'lane ' + lane})
DELETE lock
