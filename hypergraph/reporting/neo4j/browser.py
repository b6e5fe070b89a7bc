"""A style sheet and saved queries for Neo4j Browser."""

import zipfile
from pathlib import Path

from hypergraph.model.results import Table
from hypergraph.reporting.exports.spreadsheets import write_csv
from hypergraph.reporting.neo4j.styles import STYLES
from hypergraph.reporting.output import binary_output, text_output
from hypergraph_cypher.catalogue import browse_queries


def write_browser_files(folder: Path) -> None:
    """The classic Browser takes the style and the zip when they are dropped on it. The newer one imports the CSV."""
    folder.mkdir(parents=True, exist_ok=True)
    with text_output(folder / "hypergraph.grass") as file:
        for label, style in STYLES.items():
            rules = {"color": style.colour, "border-color": style.colour, "text-color-internal": "#ffffff"}
            rules |= {"diameter": f"{round(50 * style.size)}px", "caption": f"'{{{style.caption}}}'"}
            file.write(f"node.{label} {{\n" + "".join(f"  {name}: {value};\n" for name, value in rules.items()) + "}\n")
    queries = {
        query.name: (query.answers, f"// {query.answers}\n{query.inlined()}\n") for query in browse_queries().values()
    }
    with binary_output(folder / "favorites.zip") as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, (_, text) in queries.items():
            archive.writestr(f"Hypergraph/{name}.cypher", text)
    rows: list[list[object]] = [["Hypergraph", "", "", "hypergraph", "", "true"]]
    rows += [
        [name, answers, text, f"hypergraph-{name}", "hypergraph", "false"] for name, (answers, text) in queries.items()
    ]
    with text_output(folder / "saved-queries.csv") as file:
        write_csv(Table(["name", "description", "query", "id", "parentId", "isFolder"], rows), file)
