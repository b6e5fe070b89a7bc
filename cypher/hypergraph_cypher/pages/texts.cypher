// The title, the first $characters of the text and the META fields of the pages with $keys in $collection, in that order.
UNWIND range(0, size($keys) - 1) AS i
OPTIONAL MATCH (page:Page {collectionId: $collection, key: $keys[i]})
RETURN coalesce(page.title, '') AS title, left(coalesce(page.text, ''), $characters) AS text,
       coalesce(page.keywords, '') AS keywords, coalesce(page.description, '') AS description
ORDER BY i
