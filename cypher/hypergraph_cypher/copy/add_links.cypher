// Add $rows to the collection $name, each [source key, target key, count, inContent].
MATCH (collection:Collection {key: $name})
UNWIND $rows AS row
MATCH (source:Page {collectionId: collection.id, key: row[0]})
MATCH (target:Page {collectionId: collection.id, key: row[1]})
CREATE (source)-[:LINKS_TO {count: row[2], inContent: row[3]}]->(target)
