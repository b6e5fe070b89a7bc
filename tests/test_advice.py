"""The findings that read the pages' sentences: links to add, and near-copies."""

import random

from hypergraph import ClusterOptions
from samples import SITE, TOPICS, page, planted


def test_a_link_to_add_has_its_words_and_its_sentence(add, graph):
    baking, sentence = TOPICS["baking"], "Our rye loaves need a lively sourdough starter, fed twice a day."
    pages = [
        page("starter", baking, title="Sourdough starter (recipe)"),
        page("rye", f"{baking}. Hello there. {sentence} Goodbye.", title="Rye"),
        page("linked", f"{baking}. {sentence}", ["starter"], title="Spelt"),
        page("apart", f"{baking}. A starter is not always sourdough, whatever the books say.", title="Barm"),
        page("half", f"{baking}. We all love sourdough more than any other thing.", title="Toast"),
    ]
    add([*planted(), *pages])
    graph.cluster(options=ClusterOptions(k=3))
    (found,) = [row for row in graph.audit()["missing-links"] if row.related == SITE + "starter"]
    assert (found.url, found.anchor, found.sentence) == (SITE + "rye", "sourdough starter", sentence)
    assert found.reason.startswith("link the words “sourdough starter” to “Sourdough starter (recipe)”")

    add(row | {"type": "article", "venue": "Bread"} for row in [*planted(), *pages])
    graph.cluster(options=ClusterOptions(k=3))
    assert graph.audit()["missing-links"] == []


def test_a_post_published_twice_with_small_edits_is_found_and_a_shared_notice_is_not(add, graph):
    rng = random.Random(0)

    def sentences(count):
        return [" ".join(rng.choices(TOPICS["sailing"].split(), k=8)).capitalize() + "." for _ in range(count)]

    post, notice = sentences(10), sentences(8)
    pages = [
        page("the-original-post", " ".join(post)),
        page("again", " ".join(post[:8] + sentences(2))),
        page("quotes", " ".join(post[:3] + sentences(7)), ["the-original-post"]),
        *(page(f"boat/{number}", " ".join(notice + sentences(2))) for number in range(6)),
    ]
    add([*planted(), *pages])
    graph.cluster(options=ClusterOptions(k=3))
    (found,) = graph.audit()["duplicates"]
    assert (found.url, found.related, found.score) == (SITE + "again", SITE + "the-original-post", 0.8)
