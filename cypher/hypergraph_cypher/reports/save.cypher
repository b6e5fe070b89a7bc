// Keep the $packed report of the run $run, which has so many $pages, in the layout $version.
// It has no relationship, so that exploring a run in Neo4j Browser never loads it.
MATCH (:Run {key: $run})
MERGE (report:HypergraphReport {run: $run})
SET report.version = $version, report.pages = $pages, report.packed = $packed
