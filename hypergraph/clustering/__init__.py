"""NumPy and SciPy in, labels and nuggets out. This layer knows no database, URL or label."""

from hypergraph.clustering.pipeline import Clustering, cluster
from hypergraph.model.options import ClusterOptions, EmOptions

__all__ = ["ClusterOptions", "Clustering", "EmOptions", "cluster"]
