// The aliases that the collection $collection has under the key $prefix.
MATCH (alias:Alias {collectionId: $collection})
WHERE alias.key STARTS WITH $prefix
RETURN alias.key AS key, alias.url AS url
ORDER BY key
