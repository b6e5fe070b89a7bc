// The indexes that the user made. Each of their constraints has one too.
SHOW INDEXES YIELD name, type
WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'hypergraph_'
RETURN name
