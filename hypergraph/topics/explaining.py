"""Why a page is in its cluster, from what its run stored."""

from hypergraph.errors import InputError
from hypergraph.graph.database import Database
from hypergraph.graph.pages import find_page
from hypergraph.graph.runs import find_run, page_in_run
from hypergraph.model.results import Explanation
from hypergraph.model.runs import PageRef


def explain(database: Database, url: str, collection: str | None, run_id: int | None) -> Explanation:
    if collection is None and run_id is None:
        likeliest = max(find_page(database, url, None), key=lambda found: found.run or 0)
        collection, run_id = likeliest.collection, likeliest.run
    run = find_run(database, collection, run_id)
    page = find_page(database, url, run.collection)[0]
    found = page_in_run(database, run.id, page.key)
    member = found.member
    if member is None or found.number is None:
        if found.reason is None:
            raise InputError(
                f"{page.url} is not in run {run.id} of {run.collection}. Add it to that with `hypergraph assign`."
            )
        return Explanation(PageRef(page.url, page.title), None, found.reason)
    return Explanation(
        page=PageRef(member.url, member.title, member.rank),
        cluster=found.number,
        label=found.labels[found.number - 1],
        similarity=member.similarity,
        poor_fit=member.poor_fit,
        duplicate_of=member.duplicate_of,
        runner_up=member.runner_up,
        runner_up_label=found.labels[member.runner_up - 1] if member.runner_up else None,
        runner_up_similarity=member.runner_up_similarity if member.runner_up else None,
        words=dict(zip(member.words, member.words_pull, strict=True)),
        out_links=dict(zip(member.out_links, member.out_links_pull, strict=True)),
        in_links=dict(zip(member.in_links, member.in_links_pull, strict=True)),
        subtopics=found.subtopics,
    )
