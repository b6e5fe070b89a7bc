"""Results as the CLI prints them for `--json`."""

from dataclasses import fields
from typing import Any

import msgspec

from hypergraph.model.results import Explanation, Outcome, Similar, Table
from hypergraph.model.runs import Cluster, PageRef, Run

_CLUSTER_KEYS = """number path id label renamed size start start_reason keywords summary review breakthrough references
    citations pages years months authors""".split()


def as_json(result: object) -> Any:
    """A result, or a list of them, as plain dicts and lists. A number that is not finite becomes None."""
    return msgspec.json.decode(msgspec.json.encode(_shaped(result), enc_hook=str))


def _shaped(result: object) -> object:
    """The few results whose JSON is not simply their fields."""
    match result:
        case list():
            return [_shaped(item) for item in result]
        case Table():
            return [dict(zip(result.columns, row, strict=True)) for row in result.rows]
        case PageRef():
            return {"url": result.url, "title": result.title} | ({} if result.rank is None else {"rank": result.rank})
        case Similar() | Explanation() | Outcome():
            return _fields(result)
        case Run():
            return _fields(result) | {
                "unclustered": list(result.unclustered),
                "unclustered_reasons": result.unclustered,
            }
        case Cluster():
            return {name: _shaped(getattr(result, name)) for name in _CLUSTER_KEYS} | {
                "ranks": {member.url: member.rank for member in result.members if member.rank is not None},
                "poor_fits": [member.url for member in result.members if member.poor_fit],
                "duplicates": {member.url: member.duplicate_of for member in result.members if member.duplicate_of},
                "children": _shaped(result.children),
            }
    return result


def _fields(result: Similar | Explanation | Outcome | Run) -> dict[str, object]:
    return {part.name: _shaped(getattr(result, part.name)) for part in fields(result)}
