// How many nodes and relationships the database holds.
RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS relationships
