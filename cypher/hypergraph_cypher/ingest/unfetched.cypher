// The link targets under the key $prefix that have no content, among those that the collection $name links to.
MATCH (target:Page)
WHERE target.key STARTS WITH $prefix AND target.digest IS NULL
  AND EXISTS { (target)<-[:LINKS_TO]-()-[:IN_COLLECTION]->(:Collection {key: $name}) }
RETURN target.key AS key, target.url AS url
ORDER BY key
