"""How a run was made: its options, and the tables that its method kept. The graph holds this as JSON."""

import json
from dataclasses import fields
from typing import Literal

import msgspec
from msgspec import Struct

from hypergraph.model.builtins import to_builtins
from hypergraph.model.options import ClusterOptions, EmOptions, Subset
from hypergraph.model.views import Weights

Material = Literal["site", "notes", "papers"]
NOUNS = {"site": "page", "notes": "note", "papers": "paper"}
_OF_PAGES = ("Most typical", "Best hub", "Top authority", "Links to", "Linked from")
NUGGET_HEADINGS = {
    "site": _OF_PAGES,
    "notes": _OF_PAGES,
    "papers": ("Most typical", "Review", "Breakthrough", "Builds on", "Cited by"),
}

RENAMED_OPTIONS: dict[str, str] = {}
"""Runs are stored with their options by name. Whoever renames an option adds its earlier name here, with the new one."""


class WeightTrial(Struct, frozen=True):
    """One choice of weights, with the paper's merit of the words, the out-links and the in-links, and their product."""

    weights: Weights
    Q_d: float
    Q_f: float
    Q_b: float
    T: float
    separated_views: int


class KScore(Struct, frozen=True):
    k: int
    score: float


class EmIteration(Struct, frozen=True, omit_defaults=True):
    change: float
    """The largest change of a membership."""
    purity: float | None = None
    """Against the pages' labels, if they have any."""


class RunDetails(Struct, frozen=True, omit_defaults=True):
    options: ClusterOptions
    subset: Subset
    weight_table: list[WeightTrial] = []
    k_scores: list[KScore] = []
    trace: list[EmIteration] = []
    continues: int | None = None
    """The run whose topics it carries on, unless it was made from scratch."""
    basis: int = 0
    """How many pages there were when its topics were found from scratch."""
    material: Material = "site"
    """What most of its pages are."""

    def to_json(self) -> str:
        return json.dumps(to_builtins(self))

    @classmethod
    def from_json(cls, text: str) -> RunDetails:
        """An option that the run does not name has its default, and one that no longer exists is ignored."""
        stored = json.loads(text)
        for options in (stored["options"], stored["options"].get("em", {}), stored["subset"]):
            options |= {RENAMED_OPTIONS[name]: options[name] for name in options.keys() & RENAMED_OPTIONS.keys()}
        em = stored["options"].get("em", {})
        for name in em.keys() & {part.name for part in fields(EmOptions) if part.type is int}:
            em[name] = round(em[name])  # format 1 may hold a fraction here
        return msgspec.convert(stored, cls, strict=False)
