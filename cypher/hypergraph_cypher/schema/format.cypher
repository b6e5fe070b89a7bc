// The stored format's version, which is the earlier one until a migration has ended, and whether our labels are in use.
// One query reads both, so that another command's first import cannot come between them.
WITH EXISTS { (:Page|Word|Collection|Run|Cluster|Nugget|Alias) } AS occupied
OPTIONAL MATCH (format:HypergraphFormat)
RETURN occupied, max(format.version) AS version, min(format.migratingFrom) AS migratingFrom
