"""Going down a tree of topics, to gather all that a run stores of each."""

from more_itertools import flatten

from hypergraph.graph.database import Database
from hypergraph.graph.saving import NewTopic, StoredMember
from hypergraph.topics.describing.family import Family
from hypergraph.topics.describing.members import add_subtopics, members_of
from hypergraph.topics.describing.nuggets import nuggets_of, word_nuggets
from hypergraph.topics.describing.starts import read_titles, starts_of
from hypergraph.topics.lineage import Lineage
from hypergraph.topics.naming.namer import Namer
from hypergraph.topics.naming.options import Options
from hypergraph.topics.naming.wording import Wording
from hypergraph.topics.selection import Selection


def members_at_every_level(families: list[Family]) -> list[list[StoredMember]]:
    """Of each cluster, with their subtopics. The first of the `families` is the top level."""
    members = members_of(families[0])
    by_key = {member.key: member for member in flatten(members)}
    for family in families[1:]:
        add_subtopics(by_key, family)
    return members


def cards_of(database: Database, selection: Selection, families: list[Family], lineage: Lineage) -> list[NewTopic]:
    top = families[0]
    by_words = [word_nuggets(family) for family in families]
    keywords = {
        path: {family.features.words.words[column]: score for column, score in found.features}
        for family, its in zip(families, by_words, strict=True)
        for path, found in zip(family.paths, its, strict=True)
    }
    wording = Wording(top.features, selection.ignored, top.stop_words)
    names = Namer(Options(database, selection, top, wording), wording, keywords).names(top.clustering.topics)
    identities = lineage.identities(top.clustering.topics, top.features.pages)
    titles = read_titles((page.title for page in top.features.pages), wording)
    topics = []
    for family, its in zip(families, by_words, strict=True):
        starts = starts_of(family, [wording.stems(names[path]) for path in family.paths], titles)
        for path, start, nuggets in zip(family.paths, starts, nuggets_of(family, its), strict=True):
            number, given = identities[path]
            topics.append(
                NewTopic(
                    path=path, id=number, label=given or names[path], renamed=bool(given), start=start, nuggets=nuggets
                )
            )
    return topics
