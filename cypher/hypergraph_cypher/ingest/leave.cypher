// Take the pages with $keys out of the collection $name. Returns them, and whether another collection still has each.
MATCH (collection:Collection {key: $name})
UNWIND $keys AS key
MATCH (page:Page {key: key})
OPTIONAL MATCH (page)-[member:IN_COLLECTION]->(collection)
OPTIONAL MATCH (page)<-[skipped:SKIPPED]-(collection)
WITH key, page, member, skipped, member IS NOT NULL AS left
DELETE member, skipped
RETURN key, left, EXISTS { (page)-[:IN_COLLECTION]->() } AS kept
