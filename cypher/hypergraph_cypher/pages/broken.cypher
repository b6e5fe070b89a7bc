// The targets in the collection $collection that answered with an error, say "not found" or were skipped for the reason
// $noFile, each with the pages that link to it. A refusal to serve a crawler is no broken link.
// Asking for a `key` lets the index on (collectionId, key) be used.
MATCH (target:Page {collectionId: $collection})
WHERE target.key IS NOT NULL
  AND (target.kind = 'missing' OR (target.status >= 400 AND NOT target.status IN [401, 403, 429]))
WITH target, EXISTS { (target)<-[:SKIPPED {reason: $noFile}]-() } AS hasNoFile
MATCH (target)<-[link:LINKS_TO]-(page:Page)
WHERE page.digest IS NOT NULL
WITH target, hasNoFile, page.url AS url, max(coalesce(link.inContent, true)) AS inContent ORDER BY url
RETURN target.key AS key, target.url AS url, coalesce(target.status, 404) AS status, hasNoFile,
       collect(url) AS pages, collect(CASE WHEN inContent THEN url END) AS inContent
