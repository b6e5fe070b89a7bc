"""Papers in the graph: batches, cards, cited works and reading lists."""

import io

import pytest

from hypergraph import ClusterOptions, InputError, Subset
from samples import ROOT, exported, read, write_site

EXPORT = ROOT / "examples" / "papers" / "savedrecs.txt"
CLASSIC = "https://doi.org/10.5555/bees.classic1"


def test_batches_end_as_one_export_would_and_so_does_its_jsonl(graph, tmp_path):
    records = [f"PT J\n{record}" for record in EXPORT.read_text().split("PT J\n")[1:]]
    early = "Authors,Title,Year,Abstract\nAlder A.,Varroa mites predict winter colony loss in honey bees,2016,\n"
    write_site(tmp_path, {"early.csv": early, "odd.txt": "".join(records[1::2]), "even.txt": "".join(records[::2])})
    for name in ("early.csv", "odd.txt", "even.txt"):
        intake = graph.add(tmp_path / name, collection="steps")
    graph.add(EXPORT, tmp_path / "early.csv", collection="whole")
    assert intake.pages == 24
    assert exported(graph, "steps") == exported(graph, "whole")
    assert graph.add(EXPORT, collection="whole").unchanged == 24

    edited = (
        "".join(records[::2])
        .replace("DI 10.5555/bees.1\n", "DI 10.5555/bees.one\n")
        .replace("Oxalic acid against", "On")
    )
    intake = graph.add(write_site(tmp_path, {"even.txt": edited}) / "even.txt", collection="steps")
    titles = {url.rpartition("/")[2]: row["title"] for url, row in exported(graph, "steps").items()}
    assert (intake.pages, titles["bees.3"], "bees.one" in titles) == (24, "On varroa in honey bee colonies", True)

    graph.export("jsonl", tmp_path / "copy.jsonl", "whole")
    graph.add(tmp_path / "copy.jsonl")
    assert exported(graph, "copy") == exported(graph, "whole")
    assert graph.query("authorities", {"collection": "copy", "limit": 1}).rows[0][2] == CLASSIC


def test_a_researcher_gets_fields_seminal_works_and_reading_lists(graph, cli, tmp_path):
    graph.add(EXPORT)
    run = graph.cluster()
    bees = next(cluster for cluster in run.clusters if "bees" in cluster.start.url)
    assert [cluster.size for cluster in run.clusters] == [8, 8, 8]
    assert (bees.start.url[-6:], bees.review.title) == ("bees.1", "Honey bee colony losses: a review")
    assert (bees.references[0].url, bees.references[0].title) == (CLASSIC, "Oak O (1985). J Honey Bee Health 3: 11")
    assert bees.years == {str(year): 1 for year in range(2016, 2024)}
    assert bees.authors == {"Cedar, C": 7, "Birch, B": 5, "Alder, A": 4}
    assert "Review        Cedar and Birch (2023). Honey bee colony losses" in cli("show", bees.number)

    assert graph.query("authorities", {"limit": 1}).rows[0][:3] == [8, bees.references[0].title, CLASSIC]
    assert graph.similar("doi:10.5555/BEES.1").cocited[0].url == CLASSIC
    network = graph.network(ties="cocitation")
    assert (network.nodes[CLASSIC]["citations"], network[CLASSIC][bees.start.url]["weight"]) == (8, 5)

    for kind, name in (("ris", "list.ris"), ("bibtex", "list.bib")):
        graph.export(kind, tmp_path / name, topic=bees.number)
        again = read(tmp_path / name).pages
        assert {url: (page.title, page.metadata.authors) for url, page in again.items()} == {
            member.url: (member.title, member.authors) for member in bees.members
        }
        assert (text := (tmp_path / name).read_text()).index("Start here.") < text.index("The review.")

    recent = graph.cluster(options=ClusterOptions(k=3), subset=Subset(since="2020-06", until="2022"))
    assert {member.date for member in recent.members} == {"2020", "2021", "2022"}
    assert set(recent.unclustered.values()) == {"published before 2020-06", "published after 2022"}
    with pytest.raises(InputError, match="date from 2016 to 2023"):
        graph.cluster(subset=Subset(since="2030"))


def test_text_in_a_reading_list_stays_text(add, graph, tmp_path):
    title = "50% of {walruses} & }\\input{x} cost $5_#"
    add(
        {"url": f"10.5555/{n}", "title": title, "text": "tusk clam", "description": "a\nER  - \nTY  - JOUR"}
        for n in "12"
    )
    graph.cluster(options=ClusterOptions(k=1))
    graph.export("ris", file := io.StringIO())
    assert [line[:2] for line in file.getvalue().splitlines()].count("TY") == 2
    graph.export("bibtex", tmp_path / "list.bib")
    assert (
        r"title = {50\% of \textbraceleft{}walruses\textbraceright{} \& \textbraceright{}\textbackslash{}input"
        in (tmp_path / "list.bib").read_text()
    )
