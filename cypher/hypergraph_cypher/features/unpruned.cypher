// The sizes of the three dictionaries of the collection $name before pruning. Each page counts as its own neighbour.
MATCH (collection:Collection {key: $name})
RETURN
  COUNT { MATCH (collection)<-[:IN_COLLECTION]-()-[:CONTAINS]->(word) WITH DISTINCT word RETURN DISTINCT word.stem } AS words,
  COUNT { MATCH (collection)<-[:IN_COLLECTION]-()-[:LINKS_TO*0..1]->(target) RETURN DISTINCT target } AS out_links,
  COUNT { MATCH (collection)<-[:IN_COLLECTION]-()<-[:LINKS_TO*0..1]-(source) RETURN DISTINCT source } AS in_links
