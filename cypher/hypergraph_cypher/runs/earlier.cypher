// The id of the run before the run $run in its collection, if there is one. Drill-downs come last.
MATCH (:Run {key: $run})<-[:HAS_RUN]-(:Collection)-[:HAS_RUN]->(earlier:Run)
WHERE earlier.id < $run
RETURN earlier.id AS id
ORDER BY earlier.drillDown IS NULL DESC, id DESC LIMIT 1
