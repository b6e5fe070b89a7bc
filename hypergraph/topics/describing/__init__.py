"""From a clustering to what a person reads: each topic's nuggets and start page, and each page's fit."""
