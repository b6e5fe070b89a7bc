"""From a clustering to what a person reads: each cluster's nuggets and label, and each page's fit."""
