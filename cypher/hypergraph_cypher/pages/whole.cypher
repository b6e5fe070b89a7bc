// Everything stored of the pages with $keys in the collection $collection, but for their links and words.
MATCH (collection:Collection {id: $collection})
UNWIND $keys AS key
MATCH (page:Page {collectionId: $collection, key: key})-[member:IN_COLLECTION]->(collection)
RETURN key, page.url AS url, page.title AS title, coalesce(page.text, '') AS text, toString(member.label) AS label,
       member.rank AS rank,
       page.canonical AS canonical, page.fetched AS fetched, page {.*, text: null, outline: null, sources: null} AS metadata
ORDER BY url
