"""k-means: on the torus of the three views, and on dense unit vectors."""
