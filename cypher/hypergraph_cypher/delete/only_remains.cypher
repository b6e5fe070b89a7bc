// The last ids that the database gave out, if all else in it waits to be swept away, and has $least relationships or more.
// A link or a word's use without a `count` is the user's own. So is any other relationship, unless it is an alias's, or
// has one of our types and a hidden node at an end.
MATCH (format:HypergraphFormat)
WHERE COUNT { ()-->() } >= $least
WITH format, COLLECT { MATCH (hidden:HypergraphDiscarded {collection: true}) RETURN hidden.id } AS collections
WHERE NOT EXISTS {
  MATCH (node:!HypergraphFormat&!HypergraphDiscarded)
  WHERE NOT (node:Page|Word|Alias AND coalesce(node.collectionId IN collections, false))
}
WITH format
WHERE NOT EXISTS {
  MATCH (one)-[tie:!CONTAINS&!LINKS_TO]->(other)
  WHERE NOT (tie:ALIAS_OF AND one:Alias)
    AND NOT ((one:HypergraphDiscarded OR other:HypergraphDiscarded)
      AND tie:IN_COLLECTION|SKIPPED|HAS_RUN|HAS_CLUSTER|HAS_SUBTOPIC|HAS_NUGGET|IN_CLUSTER|IN_SUBTOPIC|STARTS_AT|REFERS_TO|SET_ASIDE)
}
WITH format
WHERE NOT EXISTS { MATCH ()-[tie:CONTAINS|LINKS_TO]->() WHERE tie.count IS NULL }
RETURN format.lastCollection AS lastCollection, format.lastRun AS lastRun
