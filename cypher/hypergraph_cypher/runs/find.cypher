// The latest run that has the id $run and is of the collection $name. Either may be null. Drill-downs come last.
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.key = coalesce($name, collection.key) AND run.key = coalesce($run, run.key)
RETURN run.id AS id, collection.name AS collection, run.method AS method, run.weights AS weights, run.seed AS seed,
       run.notes AS notes, run.details AS details
ORDER BY run.drillDown IS NULL DESC, id DESC LIMIT 1
