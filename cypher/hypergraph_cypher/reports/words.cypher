// The URL of each member of the run $run, with the $count words that count most for its cluster.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->(:Cluster)<-[fit:IN_CLUSTER]-(:Page)
RETURN collect([fit.url, coalesce(fit.words, [])[..$count]]) AS words
