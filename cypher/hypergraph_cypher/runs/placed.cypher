// The keys of the pages that the run $run has clustered or set aside.
MATCH (run:Run {key: $run})
RETURN [(run)-[:HAS_CLUSTER]->()<-[:IN_CLUSTER]-(page) | page.key] + [(run)<-[:SET_ASIDE]-(page) | page.key] AS keys
