// The digest of what the collection $collection has under each of $keys, as a page or as the alias that a page was folded into.
UNWIND $keys AS key
OPTIONAL MATCH (page:Page {collectionId: $collection, key: key})
OPTIONAL MATCH (alias:Alias {collectionId: $collection, key: key})
RETURN key, coalesce(alias.digest, page.digest) AS digest, alias IS NOT NULL AS aliased
