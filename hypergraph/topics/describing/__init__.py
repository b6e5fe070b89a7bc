"""From a clustering to what a person reads: each cluster's nuggets and name, and each page's fit."""
