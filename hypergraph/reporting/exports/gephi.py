"""GEXF and GraphML, as Gephi reads them."""

import re
from typing import TextIO

import networkx as nx

from hypergraph.reporting.colours import colour

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SCALE = 10  # Gephi's default node is about this wide


def write_network(graph: nx.Graph[str], kind: str, file: TextIO) -> None:
    graph = nx.relabel_nodes(graph, lambda url: _NOT_XML.sub("", url))
    for _, node in graph.nodes(data=True):
        node.update({name: _NOT_XML.sub("", value) for name, value in node.items() if isinstance(value, str)})
        node["x"], node["y"] = _SCALE * node["x"], -_SCALE * node["y"]
        if kind == "gexf":
            shade = dict(zip("rgb", bytes.fromhex(colour(node["cluster"])[1:]), strict=True))
            node["viz"] = {
                "position": {"x": node["x"], "y": node["y"], "z": 0.0},
                "color": shade | {"a": 1.0},
                "size": 4.0,
            }
    file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    file.writelines(f"{line}\n" for line in (nx.generate_gexf(graph) if kind == "gexf" else nx.generate_graphml(graph)))
