"""The steps by which the default method finds a start for toric k-means. `tuning.py` has their numbers."""
