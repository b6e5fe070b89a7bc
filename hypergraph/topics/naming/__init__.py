"""A name for each topic: what its authors call it, or else a phrase that its pages bear out."""
