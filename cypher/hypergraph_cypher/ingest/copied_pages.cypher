// Add $rows (key, url, title, member) as pages without text, the members to the collection $name. Stored pages are kept as they are.
MATCH (collection:Collection {key: $name})
UNWIND $rows AS row
MERGE (page:Page {key: row.key})
ON CREATE SET page.url = row.url
SET page.title = coalesce(page.title, row.title)
WITH collection, page, row WHERE row.member
MERGE (page)-[:IN_COLLECTION]->(collection)
