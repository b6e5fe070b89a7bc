// The runs of the collection $name, or of all if it is null, the latest first.
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.key = coalesce($name, collection.key)
RETURN run.id AS id, collection.name AS collection, run.method AS method, run.k AS clusters,
       reduce(pages = 0, size IN [(run)-[:HAS_CLUSTER]->(cluster) | cluster.size] | pages + size) AS pages,
       toString(datetime.truncate('second', run.created)) AS created
ORDER BY id DESC
