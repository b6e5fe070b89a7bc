// Constraints and indexes.
CREATE CONSTRAINT hypergraph_format IF NOT EXISTS FOR (n:HypergraphFormat) REQUIRE n.version IS UNIQUE;
CREATE CONSTRAINT hypergraph_lock IF NOT EXISTS FOR (n:HypergraphLock) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT hypergraph_own_page IF NOT EXISTS FOR (n:Page) REQUIRE (n.collectionId, n.key) IS UNIQUE;
CREATE CONSTRAINT hypergraph_own_alias IF NOT EXISTS FOR (n:Alias) REQUIRE (n.collectionId, n.key) IS UNIQUE;
CREATE CONSTRAINT hypergraph_collection IF NOT EXISTS FOR (n:Collection) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT hypergraph_run IF NOT EXISTS FOR (n:Run) REQUIRE n.key IS UNIQUE;
CREATE INDEX hypergraph_page_url IF NOT EXISTS FOR (n:Page) ON (n.url);
CREATE INDEX hypergraph_word_text IF NOT EXISTS FOR (n:Word) ON (n.text);
