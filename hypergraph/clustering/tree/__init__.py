"""From flat clusters to a tree of topics. `building.py` has the steps, and `tuning.py` their numbers."""
