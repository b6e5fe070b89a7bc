"""A Bloom perspective. Bloom publishes no schema, so this follows the shape of real exports from version 2.21."""

import json
import re
import time
import uuid
from typing import Any, TextIO

from hypergraph.model.styles import STYLES, Style
from hypergraph.reporting.colours import colour
from hypergraph_cypher.catalogue import BrowseQuery, browse_queries

_SEGMENTS = [
    ("Page", "LINKS_TO", "Page"),
    ("Page", "CONTAINS", "Word"),
    ("Page", "IN_COLLECTION", "Collection"),
    ("Collection", "HAS_RUN", "Run"),
    ("Run", "HAS_CLUSTER", "Cluster"),
    ("Page", "IN_CLUSTER", "Cluster"),
    ("Cluster", "HAS_NUGGET", "Nugget"),
    ("Cluster", "STARTS_AT", "Page"),
    ("Cluster", "HAS_SUBTOPIC", "Subtopic"),
    ("Subtopic", "HAS_SUBTOPIC", "Subtopic"),
    ("Page", "IN_SUBTOPIC", "Subtopic"),
    ("Subtopic", "HAS_NUGGET", "Nugget"),
    ("Subtopic", "STARTS_AT", "Page"),
    ("Nugget", "REFERS_TO", "Page"),
    ("Nugget", "REFERS_TO", "Word"),
]
_HIDDEN = ["CONTAINS", "IN_COLLECTION"]  # so that expanding a page brings its neighbours, and not its hundreds of words
_SECOND_CAPTIONS = {"Page": ["url"]}  # as a page may have no title
_INDEXED = {"Page": "url", "Word": "text"}
_SUGGESTED = {"collection": ("Collection", "name"), "cluster": ("Cluster", "label"), "word": ("Word", "text")}
_OWNER = "head(COLLECT { MATCH (owner:Collection {id: selected.collectionId}) RETURN owner.name })"
_SELECTED = {
    "Page": {"url": "selected.url", "collection": _OWNER},
    "Word": {"word": "selected.text", "collection": _OWNER},
    "Cluster|Subtopic": {"cluster": "selected.path", "run": "selected.run"},
}
_MOST_RECORDS = 10_000  # Bloom's own limit
_COLOURED_CLUSTERS = 24
_LOOK = {"captionKeys": [], "textSize": 1, "textAlign": "top"}


def write_perspective(file: TextIO) -> None:
    now = int(time.time() * 1000)
    times = {"createdAt": now, "lastEditedAt": now}
    queries = browse_queries().values()
    perspective = {
        "name": "Hypergraph",
        "id": str(uuid.uuid4()),
        "categories": [_category(number, *entry) | times for number, entry in enumerate(STYLES.items(), 1)],
        "labels": {
            label: [{"propertyKey": name, "type": label, "dataType": kind} for name, kind in style.properties.items()]
            for label, style in STYLES.items()
        },
        "relationshipTypes": [_relationship(name) for name in dict.fromkeys(name for _, name, _ in _SEGMENTS)],
        "palette": {"colors": [style.colour for style in STYLES.values()], "currentIndex": 0},
        **times,
        "templates": [_phrase(query, query.phrase, now + place) for place, query in enumerate(queries) if query.phrase],
        "sceneActions": [_action(query, *query.action, now) for query in queries if query.action],
        "hiddenRelationshipTypes": _HIDDEN,
        "hideUncategorisedData": True,
        "type": "STANDARD_PERSPECTIVE",
        "maxLimitToastMsgEnabled": False,
        "parentPerspectiveId": None,
        "metadata": {
            "pathSegments": [
                dict(zip(("source", "relationshipType", "target"), segment, strict=True)) for segment in _SEGMENTS
            ],
            "indexes": [
                {"label": label, "type": "native", "propertyKeys": [{"key": key, "metadataProp": False}]}
                for label, key in _INDEXED.items()
            ],
        },
        "version": "2.21.0",
    }
    json.dump(perspective, file, indent=1)


def _category(number: int, label: str, style: Style) -> dict[str, Any]:
    return {
        "id": number,
        "name": label,
        "labels": [label],
        "properties": [{"name": name, "exclude": False, "dataType": kind} for name, kind in style.properties.items()],
        "color": style.colour,
        "size": style.size,
        "icon": "no-icon",
        "captions": [_caption(name, "property") for name in (style.caption, *_SECOND_CAPTIONS.get(label, ()))],
        **_LOOK,
        "styleRules": [_colour_rule(cluster) for cluster in range(1, _COLOURED_CLUSTERS + 1) if label == "Cluster"],
    }


def _colour_rule(cluster: int) -> dict[str, Any]:
    """A cluster has the colour that it has in the report."""
    return {
        "id": f"rule:{cluster}",
        "type": "single",
        "basedOn": "number_bigint",
        "condition": "equals",
        "conditionValue": str(cluster),
        "color": colour(cluster),
        "size": 1,
        "applyColor": True,
        "applySize": False,
        "applyCaption": False,
        "captionKeys": [],
        "valuesMapper": [],
        "existingValues": [],
        "rangeValue": None,
    }


def _relationship(name: str) -> dict[str, Any]:
    looks = {"color": "#959AA1", "size": 1, "captions": [_caption(name, "relationship")], **_LOOK, "styleRules": []}
    return {"properties": [], "name": name, "id": name, **looks}


def _caption(key: str, kind: str) -> dict[str, Any]:
    return {"inTooltip": True, "isCaption": True, "styles": [], "key": key, "type": kind}


def _phrase(query: BrowseQuery, phrase: str, created: int) -> dict[str, Any]:
    names = re.findall(r"\$(\w+)", phrase)
    return {
        "name": query.answers,
        "id": f"tmpl:{created}",
        "createdAt": created,
        "text": phrase,
        "cypher": _drawn("()", query.inlined({name: f"${name}" for name in names})),
        "isUpdateQuery": None,
        "isWriteTransactionChecked": None,
        "params": [
            {
                "name": f"${name}",
                "dataType": "String",
                "collapsed": False,
                "suggestionLabel": _SUGGESTED[name][0],
                "suggestionProp": _SUGGESTED[name][1],
                "suggestionBoolean": False,
                "cypher": None,
            }
            for name in names
        ],
        "hasCypherErrors": False,
    }


def _action(query: BrowseQuery, labels: str, name: str, created: int) -> dict[str, Any]:
    return {
        "name": name,
        "id": str(uuid.uuid4()),
        "createdAt": created,
        "cypher": f"MATCH (selected:{labels}) WHERE elementId(selected) IN $nodes\n"
        + _drawn("(selected)", query.inlined(_SELECTED[labels])),
        "isUpdateQuery": None,
        "categories": [list(STYLES).index(label) + 1 for label in labels.split("|")],
        "relationshipTypes": None,
        "hasCypherErrors": False,
    }


def _drawn(scope: str, body: str) -> str:
    return f"CALL {scope} {{\n{body}\n}}\nRETURN path LIMIT {_MOST_RECORDS}"
