"""Every tuned number of the tree, in the order of its steps."""

PAGE_WORDS = 200
"""Only a page's words of highest tf-idf count below the top level. More costs time, and finds the same subtopics."""

# Splitting

LEAST_PAGES = 5
"""Of a subtopic."""
SIGNIFICANCE = 5
"""In standard deviations above chance, how far two halves of a topic's words must agree on which pages are alike."""
LEAST_VARIETY = 0.15
"""How far the likeness of two pages must vary around its mean. Pages of one subject vary less, by their length."""
RANK = 16
"""Dimensions of the SVD within a topic. Lower gives fewer subtopics at once, and a deeper tree."""
LEAST_LEAD = 1.45
"""A part is a mere remainder unless its pages are this many times as like each other as like its siblings'. A topic is
not split if most of its pages would end in one."""
APART = 0.75
"""Two groups whose own words are this far apart are not one topic, whatever else they share."""
SURE_PAGES = 60
"""From this many pages, a collection that shows no variety is left as one topic. Fewer may fail to show theirs."""

# Tidying

STRAY = 4
"""A page moves to a leaf that it fits this many times better than its own."""
TWINS_WITHIN, TWINS_ACROSS = 0.3, 0.1
"""Two leaves that are less far apart merge, if they are within one broad topic, or in two."""
LEAST_COHESION = 0.03
"""A topic's leaves must be more like each other than like the pages outside, by this share of a leaf's own lead."""

# Continuing an earlier tree

MOSTLY_NEW = 2 / 3
"""The share of new pages from which a cluster may be a new broad topic."""
LEAST_AGREEMENT = 0.5
"""The NMI with a run from scratch that an earlier tree needs to be carried on, once most of its pages have changed."""
