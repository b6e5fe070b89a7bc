"""Folders of Markdown."""

import shutil

import pytest

from hypergraph import ClusterOptions, InputError
from samples import ROOT, SITE, exported, html, links_of, read, write_site

NOTES = {
    "Tusk.md": "",
    "zoo/Tusk.md": "",
    "zoo/Clam.md": "---\naliases: [Bivalve]\n---\n",
    "zoo/deep/er/Clam.md": "",
    "far/index.md": "",
    "far/Clam.md": "",
    "far/02-Ice floe.mdx": "",
    "far/Node.js.md": "",
    "Ko\u0308ln #1.md": "",
    "zoo/picture.png": b"",
}


def note(tmp_path, text, name="A note.md"):
    return read(write_site(tmp_path, {name: text}), base_url=SITE).pages.popitem()[1]


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("[[tusk]]", "Tusk"),
        ("[[zoo/Tusk#Growth|how it grows]]", "zoo/Tusk"),
        ("![[Clam#^block]]", "zoo/Clam"),
        ("| a |\n|---|\n| [[er/Clam\\|deep]] |", "zoo/deep/er/Clam"),
        ("[[../far/Clam.md]]", "far/Clam"),
        ("[[Bivalve]]", "zoo/Clam"),
        ("[[Node.js]]", "far/Node.js"),
        ("[[far]]", "far/index"),
        ("[a](Tusk.md#growth)", "zoo/Tusk"),
        ("[a](/vault/far/ice-floe)", "far/02-Ice%20floe"),
        ("[a][b]\n\n[b]: ../K%C3%B6ln%20%231.md", "Ko%CC%88ln%20%231"),
        ('---\nup: "[[Tusk]]"\n---', "Tusk"),
        ("Use the <script> or <title> tag.\n\nIt costs US$2 at [[Tusk]] and US$3 here.", "Tusk"),
        ("[[Not written]]", "Not%20written"),
        (
            "![[picture.png]] ![[lost.jpg|300]] [[sheet.xlsx]] [[<% now() %>]]",
            None,
        ),
        (
            "[a](picture.png) [[#Heading]] `[[Tusk]]`\n```\n[[Tusk]]\n```",
            None,
        ),
    ],
)
def test_a_link_leads_where_obsidian_or_a_site_generator_takes_it(link, target, tmp_path):
    pages = read(write_site(tmp_path / "vault", NOTES | {"zoo/From.md": link}), base_url=SITE).pages
    assert links_of(pages[SITE + "zoo/From"]) == ([SITE + target] if target else [])


def test_only_prose_and_tags_are_words(tmp_path):
    text = """---
tags: [walrus]
cssclass: hidden
---
import Tabs from '@theme/Tabs';

> [!warning]- **Tusk** `code` $x_{math}$ ==ivory== %%private%% #arctic ^block

$$
\\frac{formula}

- more
$$

```python
listing
```

!!! note "Clam"

    Shell <span class="markup">mud</span> {{ template }} [[Far/Ice|floe]] https://elsewhere.test/address.

<Tabs values={[{label: 'hidden'}]}>{/* remark */} \\[ a^2 = leaked \\] [seal][nowhere]{ .button }

:::tip
![picture](alt.png) seal[^note]
:::
"""
    found = note(tmp_path, text + "\n[^note]: pup", "Beach.md")
    assert set(found.words.words) == set("beach walrus tusk ivory arctic clam shell mud floe seal pup".split())
    assert found.metadata.keywords == "walrus, arctic"
    assert "https://elsewhere.test/address" in links_of(found)


@pytest.mark.parametrize(
    "saved",
    [
        "---\ntitle: No\ndate: 2024-03-15\ntags: [a1, b2]\naliases:\n  - Old\nauthor: Fir\n---\nTusk",
        "\ufeff---\r\nTitle: 'No'\r\nCreated: 15 March 2024 10:00\r\nTags: a1, b2\r\nalias: Old\r\nauthors: [Fir]\r\n---\r\nTusk",
        '+++\ntitle = "No"\ndate = 2024-03-15T23:00:00-08:00\ntags = ["a1", "b2"]\naliases = ["Old"]\nauthor = "Fir"\n+++\nTusk',
        "---\ntitle: No\ndate: {created: 15/03/2024}\ntags: '#a1 #b2'\naliases: Old\nauthors: [{name: Fir}]\n---\nTusk".encode(
            "utf-16"
        ),
    ],
)
def test_front_matter_as_people_write_it(saved, tmp_path):
    found = note(tmp_path, saved)
    about = found.metadata
    assert (found.title, found.text, about.date) == ("No", "Tusk\na1, b2", "2024-03-15")
    assert (about.aliases, about.authors) == (("Old",), ("Fir",))


@pytest.mark.parametrize(
    ("text", "title"),
    [("# Tusks\n\n## Growth", "Tusks"), ("# One\n# Two", "2024-03-15 Day"), ("Hi\n# Tusks", "2024-03-15 Day")],
)
def test_a_note_without_front_matter_has_its_heading_or_its_name(text, title, tmp_path):
    found = note(tmp_path, text, "2024-03-15 Day.md")
    assert (found.title, found.metadata.date) == (title, "2024-03-15")


def test_what_is_wrong_with_notes_is_said_and_the_rest_is_read(tmp_path):
    files = {
        "a.md": "---\ntitle: a: b: [\n---\nTusk",
        "b.md": "---\ndate: 03/04/2024\n---\n",
        "c.md": "café".encode("latin-1"),
        "d.md": ">" * 20_000,
        "e.md": "---\na: " + "[" * 19_000 + "\n---\n",
        "node_modules/f.md": "",
        "overrides/main.html": html(),
    }
    found = read(write_site(tmp_path, files), base_url=SITE)
    assert [(page.text, page.metadata.date) for page in found.pages.values()] == [("Tusk", ""), ("", "2024"), ("", "")]
    assert found.skips == ["a note that is not UTF-8 text; save it as UTF-8", "tags nested more than 5,000 deep"]
    signs = (
        "links to another",
        "a.md has front matter that cannot be read",
        "b.md has a date that can be read two ways",
    )
    assert all(sign in remark for sign, remark in zip(signs, found.remarks, strict=True))


def test_a_vault_is_named_audited_indexed_and_never_changed(graph, tmp_path):
    vault = shutil.copytree(ROOT / "examples" / "notes", tmp_path / "vault")
    write_site(vault, {"a/Twin.md": "flour", "b/Twin.md": "---\naliases: [Other]\n---\nsoil"})
    before = {file: file.read_bytes() for file in vault.rglob("*.md")}
    graph.add(vault)
    run = graph.cluster(options=ClusterOptions(k=3))
    for name in ("rye LOAF", "Rye loaf.md", "vault/Rye loaf.md"):
        assert graph.explain(name).label == "Baking"
    assert graph.similar("other").page.url == graph.similar("b/Twin").page.url == (vault / "b/Twin.md").as_uri()
    with pytest.raises(InputError, match=r"2 pages are called 'Twin'.*a/Twin\.md, b/Twin\.md"):
        graph.explain("Twin")
    (broken,) = graph.audit(kinds=["broken-links"])["broken-links"]
    assert (broken.url, broken.related) == ((vault / "Scoring.md").as_uri(), (vault / "Shaping.md").as_uri())
    write_site(tmp_path, {"labels.csv": "path,label\nStarter.md,bread\nChain,bike\n"})
    assert graph.evaluate(labels=tmp_path / "labels.csv").labelled == 2

    graph.export("notes", vault)
    first, second, third = (vault / f"{cluster.path} {cluster.label}.md" for cluster in run.clusters)
    assert f"Start with [[{run.clusters[0].start.title}]]" in first.read_text()
    for edited in first, second:
        edited.write_text(edited.read_text() + "Mine")
    graph.rename(2, "New/name?")
    graph.rename(3, "Newer")
    graph.export("notes", vault)
    assert all(edited.read_text().endswith("Mine") for edited in (first, second))
    assert [file.exists() for file in (vault / "2 New name.md", vault / "3 Newer.md", third)] == [True, True, False]
    assert {file: file.read_bytes() for file in before} == before

    (vault / "Starter.md").write_text("")
    (vault / "Chain.md").rename(vault / "Scoring.md")
    intake = graph.add(vault)
    assert (intake.pages, intake.added, intake.removed) == (20, 1, 1)
    assert [row[2] for row in graph.query("broken_links").rows] == [(vault / "Chain.md").as_uri()]
    assert exported(graph)[(vault / "Starter.md").as_uri()]["text"] == ""
