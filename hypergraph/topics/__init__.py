"""Building, describing, assigning, comparing and evaluating runs."""
