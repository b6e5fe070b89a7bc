// From format 1, in which collections shared pages, aliases and words, to format 2, in which each owns its own.
// Every statement finds what is left to do from the graph itself, so the whole can be run again after a kill.
// A relationship without a `count` is the user's own.
// A page has a `digest` if its content is stored.
// A collection without a `key` is the user's own.

// Raise the version first, so that an earlier release refuses the half-changed graph. Give each collection its id.
MATCH (format:HypergraphFormat {version: 1})
WITH format, COLLECT { MATCH (c:Collection) WHERE c.key IS NOT NULL RETURN c ORDER BY c.created } AS collections
SET format.version = 2, format.migratingFrom = 1, format.lastCollection = size(collections),
    format.lastRun = coalesce(head(COLLECT {
      MATCH (run:Run|HypergraphDiscarded) WHERE run.key = run.id RETURN max(run.id) }), 0)
WITH collections
UNWIND range(0, size(collections) - 1) AS i
WITH collections[i] AS collection, i
SET collection.id = i + 1, collection.unfinished = true,
    collection.inputs = [place IN [collection.source] WHERE place STARTS WITH 'file:'] + COLLECT {
      MATCH (collection)<-[member:IN_COLLECTION]-() WHERE member.folder <> collection.source
      RETURN DISTINCT member.folder };

DROP CONSTRAINT hypergraph_page IF EXISTS;
DROP CONSTRAINT hypergraph_alias IF EXISTS;
DROP CONSTRAINT hypergraph_word IF EXISTS;

MATCH (:Collection)-[:HAS_RUN]->(run:Run)
WHERE NOT run.details CONTAINS '"within": null'
SET run.drillDown = true;

// A property that a user gave a page may have a name that format 2 uses. It gets a prefix.
MATCH (page:Page)
WHERE page.key IS NOT NULL AND page.collectionId IS NULL
UNWIND [name IN keys(page) WHERE name IN ['kind', 'outline', 'theme', 'date', 'fetched', 'captured', 'authors', 'path',
  'aliases', 'type', 'doi', 'venue', 'volume', 'issue', 'pages', 'times_cited', 'sources', 'outside']] AS name
CALL (page, name) {
  SET page['your_' + name] = page[name]
  REMOVE page[name]
} IN TRANSACTIONS OF 10000 ROWS;

// Cut loose whatever an interrupted delete left. The next sweep removes the discarded nodes themselves.
MATCH (:HypergraphDiscarded)-[tie:IN_COLLECTION|IN_CLUSTER|REFERS_TO|SET_ASIDE|SKIPPED]-(other:Page|Word)
WHERE other.key IS NOT NULL
CALL (tie) { DELETE tie } IN TRANSACTIONS OF 10000 ROWS;

// A search keeps the in-links of its results. Their sources become pages of its own, without content.
MATCH (search:Collection)<-[:IN_COLLECTION]-(page:Page)
WHERE search.source STARTS WITH 'search for ' AND page.collectionId IS NULL
CALL (search, page) {
  MATCH (source:Page)-[link:LINKS_TO]->(page)
  WHERE link.count IS NOT NULL AND source.key IS NOT NULL AND source.collectionId IS NULL
    AND NOT EXISTS { (source)-[:IN_COLLECTION]->(search) }
  WITH source, sum(link.count) AS count, max(link.inContent) AS inContent
  MERGE (own:Page {collectionId: search.id, key: source.key})
  ON CREATE SET own.url = source.url, own.title = source.title
  MERGE (own)-[:LINKS_TO {count: count, inContent: coalesce(inContent, true)}]->(page)
} IN TRANSACTIONS OF 20 ROWS;

// A page's node goes to the first collection that has it, and with it whatever the user added to it.
// Its words are written again afterwards, by the step that follows any import.
MATCH (page:Page)
WHERE page.key IS NOT NULL AND page.collectionId IS NULL
CALL (page) {
  MATCH (page)-[:IN_COLLECTION]->(collection:Collection)
  WITH collection ORDER BY collection.source STARTS WITH 'search for ', collection.id LIMIT 1
  SET page.collectionId = collection.id, page.wordsPending = CASE WHEN page.digest IS NOT NULL THEN true END
} IN TRANSACTIONS OF 2000 ROWS;

// Every other collection that has it gets a copy, with its links.
MATCH (page:Page)-[member:IN_COLLECTION]->(collection:Collection)
WHERE page.collectionId <> collection.id
CALL (page, member, collection) {
  CREATE (own:Page)-[membership:IN_COLLECTION]->(collection)
  SET own = page {.*, collectionId: collection.id}, membership = properties(member)
  DELETE member
  WITH own
  MATCH (page)-[link:LINKS_TO]->(target)
  WHERE link.count IS NOT NULL AND target.key IS NOT NULL
  CREATE (own)-[copy:LINKS_TO]->(target)
  SET copy = properties(link)
} IN TRANSACTIONS OF 100 ROWS;

// Each relationship that ends at a node of another collection, or of none, is moved to a node of its own collection.
MATCH (page:Page)
WHERE page.collectionId IS NOT NULL
CALL (page) {
  MATCH (page)-[link:LINKS_TO]->(target:Page)
  WHERE link.count IS NOT NULL AND target.key IS NOT NULL AND coalesce(target.collectionId, 0) <> page.collectionId
  MERGE (own:Page {collectionId: page.collectionId, key: target.key})
  ON CREATE SET own.url = target.url, own.status = target.status
  CREATE (page)-[moved:LINKS_TO]->(own)
  SET moved = properties(link)
  DELETE link
} IN TRANSACTIONS OF 100 ROWS;

MATCH (collection:Collection)-[skipped:SKIPPED]->(page:Page)
WHERE coalesce(page.collectionId, 0) <> collection.id
CALL (collection, skipped, page) {
  MERGE (own:Page {collectionId: collection.id, key: page.key})
  ON CREATE SET own.url = page.url, own.status = page.status
  CREATE (collection)-[:SKIPPED {reason: skipped.reason}]->(own)
  DELETE skipped
} IN TRANSACTIONS OF 2000 ROWS;

MATCH (collection:Collection)-[:HAS_RUN]->(:Run)-[:HAS_CLUSTER]->(cluster)<-[fit:IN_CLUSTER]-(page:Page)
WHERE page.key IS NOT NULL AND coalesce(page.collectionId, 0) <> collection.id
CALL (collection, cluster, fit, page) {
  MERGE (own:Page {collectionId: collection.id, key: page.key})
  SET own.url = coalesce(own.url, page.url), own.title = coalesce(own.title, fit.title)
  CREATE (own)-[moved:IN_CLUSTER]->(cluster)
  SET moved = properties(fit)
  DELETE fit
} IN TRANSACTIONS OF 2000 ROWS;

MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)<-[aside:SET_ASIDE]-(page:Page)
WHERE page.key IS NOT NULL AND coalesce(page.collectionId, 0) <> collection.id
CALL (collection, run, aside, page) {
  MERGE (own:Page {collectionId: collection.id, key: page.key})
  SET own.url = coalesce(own.url, page.url), own.title = coalesce(own.title, page.title)
  CREATE (own)-[moved:SET_ASIDE]->(run)
  SET moved = properties(aside)
  DELETE aside
} IN TRANSACTIONS OF 2000 ROWS;

MATCH (collection:Collection)-[:HAS_RUN]->()-[:HAS_CLUSTER]->()-[:HAS_NUGGET]->(nugget)-[tie:REFERS_TO]->(page:Page)
WHERE page.key IS NOT NULL AND coalesce(page.collectionId, 0) <> collection.id
CALL (collection, nugget, tie, page) {
  MERGE (own:Page {collectionId: collection.id, key: page.key})
  ON CREATE SET own.url = page.url, own.title = nugget.text
  CREATE (nugget)-[:REFERS_TO]->(own)
  DELETE tie
} IN TRANSACTIONS OF 2000 ROWS;

// A cluster gains its path and its id, and starts at its summary, or else at its best fit.
MATCH (:Collection)-[:HAS_RUN]->(:Run)-[:HAS_CLUSTER]->(cluster:Cluster)
WHERE cluster.run IS NOT NULL AND cluster.path IS NULL
CALL (cluster) {
  SET cluster.path = toString(cluster.number), cluster.id = cluster.number
  WITH cluster, [(cluster)-[:HAS_NUGGET]->(nugget {kind: 'summary'}) | nugget.url] AS summaries
  MATCH (cluster)<-[fit:IN_CLUSTER]-(page:Page)
  WITH cluster, fit, page ORDER BY fit.url IN summaries DESC, fit.similarity DESC, fit.url LIMIT 1
  CREATE (cluster)-[:STARTS_AT {url: fit.url, title: fit.title, reason: 'the most typical page'}]->(page)
} IN TRANSACTIONS OF 100 ROWS;

// A word that the user's own relationship refers to keeps its node, in the first collection that uses it.
MATCH (word:Word)
WHERE word.key IS NOT NULL AND EXISTS { (word)-[:!CONTAINS&!REFERS_TO]-() }
SET word.collectionId = head(COLLECT { MATCH (word)<-[:CONTAINS]-(page) RETURN min(page.collectionId) })
REMOVE word.key;

MATCH (collection:Collection)-[:HAS_RUN]->()-[:HAS_CLUSTER]->()-[:HAS_NUGGET]->(nugget)-[tie:REFERS_TO]->(word:Word)
WHERE word.stem IS NOT NULL AND coalesce(word.collectionId, 0) <> collection.id
CALL (collection, nugget, tie, word) {
  MERGE (own:Word {text: word.text, stem: word.stem, collectionId: collection.id})
  CREATE (nugget)-[:REFERS_TO]->(own)
  DELETE tie
} IN TRANSACTIONS OF 2000 ROWS;

// Each collection that knows a page gets that page's aliases, unless it has a page of its own under that name.
MATCH (alias:Alias)-[tie:ALIAS_OF]->(page:Page)
WHERE alias.key IS NOT NULL AND alias.collectionId IS NULL
CALL (alias, tie, page) {
  CALL (alias, page) {
    MATCH (collection:Collection)
    MATCH (own:Page {collectionId: collection.id, key: page.key})
    WHERE NOT EXISTS { (:Page {collectionId: collection.id, key: alias.key})-[:IN_COLLECTION]->() }
    CREATE (:Alias {collectionId: collection.id, key: alias.key, url: alias.url, digest: alias.digest})-[:ALIAS_OF]->(own)
  }
  DELETE tie
  WITH alias WHERE NOT EXISTS { (alias)--() }
  DELETE alias
} IN TRANSACTIONS OF 2000 ROWS;

// What no collection owns goes, unless the user's own relationship refers to it.
MATCH (page:Page)
WHERE page.key IS NOT NULL AND page.collectionId IS NULL
CALL (page) {
  MATCH (page)-[tie:LINKS_TO|CONTAINS]->(other)
  WHERE tie.count IS NOT NULL AND coalesce(other.key, other.stem) IS NOT NULL
  DELETE tie
} IN TRANSACTIONS OF 100 ROWS;

MATCH (node:Page|Word)
WHERE node.key IS NOT NULL AND coalesce(node.url, node.stem) IS NOT NULL AND node.collectionId IS NULL
  AND NOT EXISTS { (node)--() }
CALL (node) { DELETE node } IN TRANSACTIONS OF 10000 ROWS;

MATCH (format:HypergraphFormat)
REMOVE format.migratingFrom;
