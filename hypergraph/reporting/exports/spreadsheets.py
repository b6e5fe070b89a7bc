"""CSV that a spreadsheet opens safely."""

import csv
import json
from typing import TextIO

from hypergraph.model.results import Table


def write_csv(table: Table, file: TextIO) -> None:
    csv.writer(file).writerows([map(_cell, row) for row in (table.columns, *table.rows)])


def _cell(value: object) -> object:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    elif isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
