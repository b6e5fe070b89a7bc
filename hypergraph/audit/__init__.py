"""What a site's owner should look at: ranked lists, each row with its reason."""

FINDING_KINDS = {
    "misfiled": "Pages in another topic's folder",
    "conflicts": "Pages whose words and links disagree",
    "missing-links": "Links to add",
    "broken-links": "Broken links",
    "orphans": "Orphans",
    "duplicates": "Duplicates",
    "poor-fits": "Pages that fit no topic well",
    "robots": "Pages with noindex or nofollow",
}
"""Each list's name and heading. Its rows come from `find` in the module of that name in `findings/`, with _ for -.

The modules are named and not imported here, so that the command line's help does not wait for SciPy.
"""
