"""What a site's owner should look at: ranked lists, each row with what to do and why, and the plan that is made of them."""

from typing import NamedTuple


class Kind(NamedTuple):
    heading: str
    matters: str  # why


FINDING_KINDS = {
    "broken-links": Kind("Broken links", "A reader who follows one meets an error."),
    "missing-links": Kind("Links to add", "The text names another page, and a reader cannot get there from it."),
    "duplicates": Kind(
        "Duplicates", "Copies share out the readers and links that one page could have, and drift apart."
    ),
    "competing": Kind("Pages on the same narrow subject", "A reader cannot tell which of them to read."),
    "orphans": Kind("Orphans", "Nobody can reach them by following links."),
    "start-links": Kind(
        "Pages that do not link to their topic's start", "A reader who lands on one finds no overview."
    ),
    "topics": Kind(
        "Topics that are thin, stale, growing or cut off", "They show where new writing or links would count."
    ),
    "misfiled": Kind("Pages in another topic's folder", "Readers look for a page beside those that are like it."),
    "missing-works": Kind("Much-cited works that the export lacks", "The field builds on them."),
    "conflicts": Kind(
        "Pages whose words and links disagree", "They may bridge two topics, or be linked from the wrong place."
    ),
    "poor-fits": Kind("Pages that fit no topic well", "They may be off the subject, or the beginning of a new topic."),
    "robots": Kind("Pages with noindex or nofollow", "Search engines leave them out, or do not follow their links."),
}
"""Each list, by its name. Its rows come from `find` in the module of that name in `findings/`, with _ for -.

The modules are named and not imported here, so that the command line's help does not wait for SciPy.
"""
