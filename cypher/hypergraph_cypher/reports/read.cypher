// The packed report of the run $run, if it is in the layout $version and has all of the run's pages.
MATCH (run:Run {key: $run}), (report:HypergraphReport {run: $run, version: $version})
WHERE report.pages = COUNT { (run)-[:HAS_CLUSTER]->()<-[:IN_CLUSTER]-() } + COUNT { (run)<-[:SET_ASIDE]-() }
RETURN report.packed AS packed
