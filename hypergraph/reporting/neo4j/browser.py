"""A style sheet and saved queries, as files for a Neo4j Browser that Hypergraph does not serve."""

import zipfile
from pathlib import Path

from hypergraph.graph import browser
from hypergraph.model.results import Table
from hypergraph.reporting.exports.spreadsheets import write_csv
from hypergraph.reporting.output import binary_output, text_output


def write_browser_files(folder: Path) -> None:
    """The classic Browser takes the style and the zip when they are dropped on it. The newer one imports the CSV."""
    folder.mkdir(parents=True, exist_ok=True)
    with text_output(folder / "hypergraph.grass") as file:
        for selector, rules in browser.style().items():
            quoted = rules | {"caption": f"'{rules['caption']}'"}
            file.write(f"{selector} {{\n" + "".join(f"  {name}: {value};\n" for name, value in quoted.items()) + "}\n")
    queries = browser.saved_queries()
    with binary_output(folder / "favorites.zip") as draft, zipfile.ZipFile(draft, "w") as archive:
        for query in queries:
            archive.writestr(f"{query.folder}/{query.name}.cypher", query.text)
    rows: list[list[object]] = [
        [name, "", "", name, "", "true"] for name in dict.fromkeys(one.folder for one in queries)
    ]
    rows += [[one.name, one.answers, one.text, f"{one.folder} {one.name}", one.folder, "false"] for one in queries]
    with text_output(folder / "saved-queries.csv") as file:
        write_csv(Table(["name", "description", "query", "id", "parentId", "isFolder"], rows), file)
