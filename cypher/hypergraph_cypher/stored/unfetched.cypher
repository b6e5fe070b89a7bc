// The link targets without content that the collection $collection has under the key $prefix, but for those it skipped.
// A page has a `digest` if its content is stored.
MATCH (target:Page {collectionId: $collection})
WHERE target.key STARTS WITH $prefix AND target.digest IS NULL
  AND EXISTS { (target)<-[:LINKS_TO]-() } AND NOT EXISTS { (target)<-[:SKIPPED]-() }
RETURN target.key AS key, target.url AS url
ORDER BY key
