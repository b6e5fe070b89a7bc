// Make each of $keys a page again, and give it back the links that were made to it while it was an alias.
UNWIND $keys AS key
MATCH (alias:Alias {collectionId: $collection, key: key})-[:ALIAS_OF]->(target:Page)
MERGE (page:Page {collectionId: $collection, key: key})
ON CREATE SET page.url = alias.url
DETACH DELETE alias
WITH page, target
MATCH (source)-[old:LINKS_TO {via: page.key}]->(target)
CREATE (source)-[new:LINKS_TO]->(page)
SET new = properties(old), new.via = null
DELETE old
