"""Where pages come from. Every source yields the records of `hypergraph.model.records`."""
