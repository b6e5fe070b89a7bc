// Those of $keys whose pages are in no collection.
UNWIND $keys AS key
MATCH (page:Page {key: key})
WHERE NOT EXISTS { (page)-[:IN_COLLECTION]->() }
RETURN key
