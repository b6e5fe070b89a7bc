"""Reading exports, and matching their records and references. None of it needs the database."""

import gzip
import json
import lzma
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hypergraph import InputError
from hypergraph.model.authors import papers_by_author, surname_of
from hypergraph.parsing.dois import doi_in
from hypergraph.sources.literature.matching import Matcher
from hypergraph.sources.literature.references import read_reference, split_references
from samples import links_of, read, write_site

TITLE = "Tusk growth in Atlantic walruses"
ABSTRACT = "Tusks grow all life long."
TUSKS, CLAMS = "https://doi.org/10.5555/tusk", "https://doi.org/10.5555/clam"
WOS = f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Müller, A
AF Müller, Ann
   van Dam, Bo
TI Tusk growth in
   Atlantic walruses
SO Polar Biology
DT Review
DE tusks; age
   rings
AB {ABSTRACT} (C) 2019 The Publisher. All rights reserved.
CR Fir F, 1982, ARCTIC, V4, P11, DOI 10.5555/CLAM
TC 12
PD NOV 5
PY 2019
DI 10.5555/Tusk
ER

EF
"""
WORK = {
    "id": "https://openalex.org/W1",
    "doi": "https://doi.org/10.5555/tusk",
    "title": TITLE,
    "abstract_inverted_index": {word: [place] for place, word in reversed(list(enumerate(ABSTRACT.split())))},
    "keywords": [{"display_name": "tusks"}, {"display_name": "age rings"}],
    "authorships": [{"author": {"display_name": name}} for name in ("Ann Müller", "Bo van Dam")],
    "publication_date": "2019-11-05",
    "primary_location": {"source": {"display_name": "Polar Biology"}},
    "type": "review",
    "cited_by_count": 12,
    "referenced_works": ["https://openalex.org/W2"],
}
SCOPUS = f"""Authors,Title,Year,Source title,Cited by,DOI,Abstract,Author Keywords,References,Document Type
"Müller A., van Dam B.",{TITLE},2019,Polar Biology,12,10.5555/tusk,{ABSTRACT} © 2019 Them.,tusks; age rings,"Fir, F., Clams (1982) Arctic, 4, pp. 11-19. , 10.5555/clam",Review
"""  # noqa: E501
RIS = f"""TY  - JOUR\nTI  - {TITLE}\nAU  - Müller, A.\nAU  - van Dam, B.\nPY  - 2019\nDA  - 2019/11/05/\nT2  - Polar Biology
KW  - tusks\nKW  - age rings\nDO  - doi:10.5555/tusk\nM3  - Review\nN1  - Cited By :12\nAB  - {ABSTRACT}\nER  - \n"""
BIBTEX = rf"""@string{{pb = "Polar Biology"}}
@article{{a, title = {{Tusk growth in {{A}}tlantic walruses}}, author = {{M{{\"u}}ller, Ann and van Dam, Bo}},
  journal = pb, year = 2019, month = nov, keywords = {{tusks, age rings}}, abstract = "{ABSTRACT}",
  note = {{cited By 12}}, document_type = {{Review}}, file = {{a}}, file = {{b}}, url = {{http://dx.doi.org/10.5555%2Ftusk}}
}}
"""
# The file, and its paper's date, times cited and links.
EXPORTS = {
    "web of science": (WOS, "2019-11-05", 12, [CLAMS]),
    "web of science, tabs": (
        f"PT\tAU\tTI\tSO\tDT\tDE\tAB\tCR\tTC\tPY\tDI\tUT\nJ\tMüller, A; van Dam, B\t{TITLE}\tPolar Biology\tReview\t"
        f"tusks; age rings\t{ABSTRACT}\tFir F, 1982, ARCTIC, DOI 10.5555/clam\t12\t2019\t10.5555/tusk\tWOS:000000000000001\n",
        "2019", 12, [CLAMS],
    ),
    "scopus": (SCOPUS, "2019", 12, [CLAMS]),
    "openalex": (json.dumps([WORK], indent=1), "2019-11-05", 12, ["https://openalex.org/W2"]),
    "openalex, api": (json.dumps({"meta": {}, "results": [WORK]}), "2019-11-05", 12, ["https://openalex.org/W2"]),
    "openalex, lines": (json.dumps(WORK), "2019-11-05", 12, ["https://openalex.org/W2"]),
    "openalex, table": (
        "id,doi,display_name,abstract,authorships.author.display_name,publication_date,cited_by_count,type,"
        f"primary_location.source.display_name,keywords.display_name\nhttps://openalex.org/W1,{TUSKS},{TITLE},{ABSTRACT},"
        "Ann Müller|Bo van Dam,2019-11-05,12,review,Polar Biology,tusks|age rings\n",
        "2019-11-05", 12, [],
    ),
    "lens": (
        "Lens ID,Title,Date Published,Publication Year,Publication Type,Source Title,Author/s,Abstract,Keywords,DOI,"
        f"References,Citing Works Count\n000-000-000-000-001,{TITLE},2019-11-05,2019,review,Polar Biology,"
        f"Ann Müller; Bo van Dam,{ABSTRACT},tusks; age rings,10.5555/tusk,000-000-000-000-02X,12\n",
        "2019-11-05", 12, ["https://www.lens.org/000-000-000-000-02X"],
    ),
    "dimensions": (
        '"About the data: Exported on May 11, 2024."\nRank,DOI,Title,Abstract,Source title,MeSH terms,Publication date,'
        f"PubYear,Publication Type,Authors,Times cited\n1,10.5555/tusk,{TITLE},{ABSTRACT},Polar Biology,tusks; age rings,"
        '2019-11,2019,Review,"Müller, Ann; van Dam, Bo",12\n',
        "2019-11", 12, [],
    ),
    "pubmed": (
        f"\nPMID- 7\nDP  - 2019 Nov 5\nTI  - Tusk growth in\n      Atlantic walruses\nAB  - {ABSTRACT}\nFAU - Müller, Ann\n"
        "FAU - van Dam, Bo\nPT  - Journal Article\nPT  - Review\nJT  - Polar Biology\nMH  - *tusks\nMH  - age rings/*growth\n"
        "AID - S1 [pii]\nAID - 10.5555/tusk [doi]\nSO  - Polar Biol.\n",
        "2019-11-05", None, [],
    ),
    "ris": (RIS, "2019-11-05", 12, []),
    "bibtex": (BIBTEX, "2019-11", 12, []),
}  # fmt: skip


@pytest.fixture
def export(tmp_path):
    """Reads files that have no suffix to be known by."""
    return lambda *contents: read(*(write_site(tmp_path, {str(n): one}) / str(n) for n, one in enumerate(contents)))


@pytest.mark.parametrize("name", EXPORTS)
def test_every_format_gives_the_same_paper(name, export):
    content, date, cited, links = EXPORTS[name]
    found = export(content)
    paper = found.pages[TUSKS]
    about = paper.metadata
    assert (paper.title, about.description, about.keywords) == (TITLE, ABSTRACT, "tusks; age rings")
    assert (about.venue, about.type, about.date, about.times_cited) == ("Polar Biology", "review", date, cited)
    assert list(map(surname_of, about.authors)) == ["Müller", "van Dam"]
    assert links_of(paper) == links
    assert not found.skips
    assert any("has no references" in remark for remark in found.remarks) == (not links)


def test_the_same_paper_in_every_export_is_one_with_all_of_its_references(export):
    found = export(*(content for content, *_ in EXPORTS.values()))
    assert list(found.pages) == [TUSKS]
    assert len(found.pages[TUSKS].links) == 3
    assert found.remarks[-1] == "The 12 records are of 1 different paper."


@pytest.mark.parametrize("clean", [WOS, SCOPUS, RIS, BIBTEX], ids=["wos", "scopus", "ris", "bibtex"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.encode("utf-16"),
        lambda text: lzma.compress(text.encode()),
        lambda text: f"My search\n\n{text}\n\n\ufeff{text}",
    ],
    ids=["bom-crlf", "cr", "utf-16", "xz", "titled and joined"],
)
def test_an_export_as_people_save_it_gives_the_clean_result(clean, save, export):
    found = export(save(clean))
    assert found.pages == export(clean).pages
    assert not found.skips


def test_a_table_as_a_spreadsheet_saves_it(export):
    found = export(
        "sep=;\nAUTHORS;TITLE;YEAR;DOI;CITED BY;DATE\n;;;;;\nFir F.;Clams;1982,0;10.5555/clam;1.204;03/04/1982\n"
    )
    about = found.pages[CLAMS].metadata
    assert (about.authors, about.date, about.times_cited) == (("Fir F.",), "1982", 1204)
    assert any("two ways, first at line 4" in remark for remark in found.remarks)


def test_a_folder_or_a_zip_of_exports_is_read_with_its_batches(tmp_path):
    files = {"a/1.txt": WOS, "b.csv": SCOPUS.replace("/tusk", "/other"), "README.md": "# Mine", "plot.png": b"\0"}
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    for place in write_site(tmp_path / "exports", files), tmp_path / "all.zip":
        found = read(place)
        assert len(found.pages) == 2
        assert len(found.skips) == 2


ROWS = 'Authors,Title,DOI,Abstract\nA B.,One,10.5555/1,x\n{}\nA B.,Three,10.5555/3,"y, z"\n'


@pytest.mark.parametrize(
    ("content", "papers", "complaint"),
    [
        (ROWS.format('A B.,"Two,10.5555/2,x'), 2, "line 3: a record that is cut short, or has a stray quotation mark"),
        (ROWS.format("A B.,Two, and more,10.5555/2,x"), 2, "line 3: a record that has more cells"),
        (ROWS.format("A B.,,,x"), 2, "line 3: a record that has no title"),
        (ROWS.format("A B.,Twé,,x").encode("latin-1"), 2, "line 3: a record that is not UTF-8"),
        (ROWS.format("")[:-22], 1, "line 4: a record that is cut short"),
        (WOS.replace("ER\n", "") + WOS.replace("/Tusk", "/2") + WOS[:120], 1, "line 3: a record that is cut short"),
        (WOS + WOS.replace("   Atlantic", "Atlantic"), 1, "a record that has a line with neither a tag"),
        (RIS + RIS[:60], 1, "line 15: a record that is cut short"),
        ("@book{b, title = {Open\n\n" + BIBTEX, 1, "line 1: a record that is cut short, or lacks a brace"),
        (json.dumps([WORK, WORK])[:-40], 1, "item 2: a record that is cut short"),
        (f"{json.dumps(WORK | {'title': []})}\n{json.dumps(WORK)}", 1, "line 1: a record that is not as OpenAlex"),
    ],
    ids=lambda value: value[-25:] if isinstance(value, str) and "a record" in value else "",
)
def test_a_damaged_record_is_named_and_the_rest_is_read(content, papers, complaint, export):
    found = export(content)
    assert len(found.pages) == papers
    assert complaint in found.skips[0]


def test_what_a_file_lacks_is_said(export):
    many = "".join(RIS.replace("/tusk", f"/{n**9}").replace(ABSTRACT, "") for n in range(900))
    found = export(gzip.compress(many.encode())[:-900])
    assert 400 < len(found.pages) < 900
    assert [remark.split(",")[0] for remark in found.remarks] == [
        "0 has no abstracts",
        "0 has no references",
        "0 is cut short",
    ]
    with pytest.raises(InputError, match="Save the file as UTF-8"):
        export((RIS * 2).encode("latin-1"))


@pytest.mark.parametrize(
    "written",
    [
        "10.5555/A(1)b",
        "doi:10.5555/a(1)B.",
        "https://dx.doi.org/10.5555%2Fa%281%29b/full",
        "(DOI [DOI 10. 5555/a(1)b])",
    ],
)
def test_a_doi_has_one_spelling(written):
    assert doi_in(written) == "10.5555/a(1)b"


STYLES = [
    "de Wit JD, 1992, ECOL MONOGR, V62, P67, DOI 10.5555/survival",
    "DE WIT J.D., 1992, Ecological Monographs, V62, P67",
    "de Wit, J.-D., Elm, K.P., Modeling survival, and testing it (1992) Ecol. Monogr., 62 (1), pp. 67-118",
    "de Wit J.D., Elm K., Et al., Modeling survival, and testing it, Ecological Monographs, 62, 1, pp. 67-118, (1992)",
    "de Wit JD; Elm K., Modeling survival, and testing it, (1993)",
    "de Wit, Jan D., Modeling survival, and testing it, Ecological Monographs, 62, 1, pp. 67-118, (1992)",
    "de Wit, JD, 1992, ECOL MONOGR, V62, P67",
    "[de Wit, J]|[ur.1]|Ecological Monographs|1992|62|1|67-118||pub.1000000001|5",
    "Wit JD, 1992, ECOL MONOGR",
    "Sousa JD, 1992, ECOL MONOGR, V62, P67",
]


def test_one_work_in_every_style_and_no_other():
    others = [
        "de Wit JD, 1992, ECOL MONOGR, V62, P67, DOI 10.5555/erratum",
        "de Wit JD, 1992, ECOL MONOGR, V62, P301",
        "de Wit JD, 1992, BIOMETRICS, V62, P67",
        "de Wit JD, 1996, ECOL MONOGR",
    ]
    matcher = Matcher()
    works = [matcher.work_of(read_reference(text)) for text in split_references(STYLES + others)]
    assert len(works) == len(STYLES + others)
    assert [work is works[0] for work in works] == [True] * len(STYLES) + [False] * len(others)


def test_a_reference_that_fits_two_papers_is_matched_to_neither():
    matcher = Matcher()
    both = [matcher.work_of(read_reference(f"Fir F, 2019, PLOS ONE, V14, DOI 10.5555/{n}")) for n in (1, 2)]
    assert matcher.work_of(read_reference("Fir F, 2019, PLOS ONE, V14")) not in both


def test_an_author_a_year_and_a_journal_are_too_little_for_a_printed_paper():
    matcher = Matcher()
    paper = matcher.work_of(read_reference("Fir F, 2019, ARCTIC, V14, P7"), is_record=True)
    assert matcher.work_of(read_reference("Fir F, 2019, ARCTIC, V14")) is paper
    assert matcher.work_of(read_reference("Fir F, 2019, ARCTIC")) is not paper


def test_a_work_outside_the_export_has_a_name_and_one_inside_is_found_without_its_doi(export):
    citing = WOS.replace("/Tusk", "/2").replace("TI Tusk", "TI Other").replace("Müller", "Elm")
    citing = citing.replace("CR ", "CR MULLER A, 2019, POLAR BIOL\n   OAK AB, 1975, SEALS WORLD\n   ")
    paper = export(WOS, citing).pages["https://doi.org/10.5555/2"]
    assert [url.rsplit("-", 1)[0] for url in links_of(paper)] == [TUSKS, "work:oakab-1975", CLAMS]
    assert list(paper.link_titles.values()) == ["Oak AB (1975). Seals World", "Fir F (1982). Arctic 4: 11"]


@given(
    st.lists(st.sampled_from([*", ;()[]|.", ", ", "1992", "(1992)", "V6", "pp. 7", "Li H.", "10.5555/", "\n"])).map(
        "".join
    )
)
def test_any_reference_has_a_name(text):
    assert all(read_reference(one).name for one in split_references([text]))


def ris(**tags):
    return (
        "TY  - JOUR\n"
        + "".join(f"{tag}  - {value}\n" for tag, value in ({"AU": "Fir, F", "PY": 2019} | tags).items())
        + "ER  - \n"
    )


@pytest.mark.parametrize(
    "pair",
    [
        (ris(TI="Annual report of the walrus survey"), ris(TI="Annual report of the walrus survey", PY=2020)),
        (ris(TI="Editorial", VL=3, IS=1), ris(TI="Editorial", VL=3, IS=2)),
        (ris(TI=f"{TITLE} of the north, Part I", VL=3, SP=1), ris(TI=f"{TITLE} of the north, Part II", VL=3, SP=1)),
        (
            ris(TI="Tusks", DO="10.5555/book"),
            ris(TI="Clams", DO="10.5555/book", UR="https://doi.org/10.5555/book", AU="Elm, E"),
        ),
    ],
)
def test_papers_that_are_only_alike_stay_two(pair, export):
    assert len(export(*pair).pages) == 2


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("We used SPSS© on 300. When p<b and q>2 it fell.", "We used SPSS© on 300. When p<b and q>2 it fell."),
        ("© 2020 Them B.V. All rights reserved. Bees fly.", "Bees fly."),
        ('<AbstractText Label="AIM">CO<inf>2</inf> rose.</AbstractText><p>Why?</p>', "CO2 rose. Why?"),
        ("Bees fly. Copyright of Bee News is the property of Them. Do not copy.", "Bees fly."),
    ],
)
def test_an_abstract_loses_only_markup_and_rights(written, kept, export):
    assert export(ris(TI="T", AB=written, DO="10.5555/tusk")).pages[TUSKS].text == kept


def test_bibtex_as_people_keep_it(export):
    found = export(r"""@string{jn = "Polar"}
% @article{dropped, title = {No}}
@inproceedings{a, doi = {10.5555/tusk}, crossref = {book}, title = "Tusks~" # jn # {: $\alpha$---50% of \emph{all}},
  author = {{Food and Fish Office} AND Gar\c{c}on, Ren\'e and others},
  abstract = {See \href{https://site.test}{our site} \cite{k} \sqrt}}
@proceedings{book, title = {Seals 2019}, year = 2019}""")
    paper = found.pages[TUSKS]
    assert (paper.title, paper.text[:12]) == ("Tusks Polar: α—50% of all", "See our site")
    assert paper.metadata.authors == ("Food and Fish Office", "Garçon, René")
    assert (paper.metadata.venue, paper.metadata.date, len(found.pages)) == ("Seals 2019", "2019", 2)


def test_a_reference_that_names_only_a_journal_is_no_work(export):
    cited = "undefined, (2021); Polar Biology, (2019); Seals of the World, (1975); "
    cited += "Fir, Fay, Clams, Polar Biology, 4, pp. 1-9, (1982)"
    found = export(f'Authors,Title,DOI,References\n"Öz Ö, Roe J Jr; Seal Group",Tusks,10.5555/tusk,"{cited}"\n')
    assert list(found.pages[TUSKS].link_titles.values()) == [
        "(1975). Seals of the World",
        "Fir, Fay (1982). Clams. Polar Biology 4: 1",
    ]
    assert found.pages[TUSKS].metadata.authors == ("Öz Ö", "Roe J Jr", "Seal Group")
    assert found.remarks[-1].endswith("left out: 2.")


def test_initials_count_for_the_only_author_whom_they_fit():
    papers = [["Fir, F", "Li, H"], ["Fir, Fay", "Li, Hao"], ["Fay Fir", "Li, Hui"]]
    assert papers_by_author(papers) == {"Fir, Fay": 3, "Li, H": 1, "Li, Hao": 1, "Li, Hui": 1}


def test_a_report_among_exports_is_ignored_and_an_export_among_notes_is_named(tmp_path):
    write_site(tmp_path, {"a.ris": RIS, "hypergraph-a.html": '<meta name="generator" content="Hypergraph report">'})
    assert (list(read(tmp_path).pages), read(tmp_path).skips) == ([TUSKS], [])
    assert "a.ris was not read" in read(write_site(tmp_path, {"1.md": "[[2]]", "2.md": ""})).remarks[0]
