"""Sets of options that several commands take. Typer has no way to declare them once, so this gives it one."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import Field, fields
from functools import wraps
from typing import Annotated, Any

from typer import Option

from hypergraph import ClusterOptions, CrawlOptions, EmOptions, InputError, Subset
from hypergraph.model.flags import flag_of
from hypergraph.model.options import Linkage
from hypergraph_cli import parameters as p

Command = Callable[..., None]
Builder = Callable[..., object]


def with_options(**groups: Builder) -> Callable[[Command], Command]:
    """Replace each named parameter of a command by the parameters of the function that builds its value."""

    def decorate(command: Command) -> Command:
        own = inspect.signature(command).parameters
        spliced = {name: inspect.signature(build).parameters for name, build in groups.items()}

        @wraps(command)
        def call(**given: Any) -> None:
            built = {name: groups[name](**{key: given.pop(key) for key in keys}) for name, keys in spliced.items()}
            command(**given, **built)

        flat = [part for name, parameter in own.items() for part in spliced.get(name, {name: parameter}).values()]
        flat = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in flat]
        call.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
        call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
        return call

    return decorate


def from_fields(kind: type, prefix: str = "") -> Callable[[Builder], Builder]:
    """Replace a function's `**given` by an option for each field of the dataclass `kind` that has a help text."""

    def decorate(build: Builder) -> Builder:
        own = [part for part in inspect.signature(build).parameters.values() if part.kind is not part.VAR_KEYWORD]
        declared = [_parameter(part, prefix) for part in fields(kind) if "help" in part.metadata]
        build.__signature__ = inspect.Signature([*own, *declared])  # type: ignore[attr-defined]
        return build

    return decorate


def _parameter(part: Field[Any], prefix: str) -> inspect.Parameter:
    flag, help, kind, default = flag_of(part, prefix), part.metadata["help"], part.type, part.default
    if default is True:
        flag = f"{flag}/--no-{flag.removeprefix('--')}"
    elif kind == Sequence[str]:
        help, kind, default = f"{help} Repeatable.", list[str], []
    option = Option(flag, help=help, metavar=part.metadata["metavar"], show_default=default not in ("", []))
    return inspect.Parameter(
        prefix + part.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


@from_fields(CrawlOptions)
def crawling(
    header: Annotated[
        list[str] | None, Option("--header", "-H", help='"Name: value", for the seed\'s host only.')
    ] = None,
    cookie: Annotated[
        str | None, Option(envvar="HYPERGRAPH_COOKIE", help='"name=value; ...", for the seed\'s host only.')
    ] = None,
    **given: Any,
) -> CrawlOptions:
    if any(":" not in line for line in header or ()):
        raise InputError('--header takes "Name: value".')
    headers = {name.strip(): value.strip() for name, _, value in (line.partition(":") for line in header or ())}
    return CrawlOptions(headers=headers | ({"Cookie": cookie} if cookie else {}), **_with_tuples(given))


def clustering(
    k: p.K = None,
    method: p.MethodName = "toric",
    weights: p.WeightList = None,
    seed: p.Seed = 0,
    flat: Annotated[bool, Option("--flat", help="Look for no subtopics.")] = False,
    fresh: Annotated[bool, Option("--fresh", help="Start from scratch, and carry on no earlier run's topics.")] = False,
) -> ClusterOptions:
    return ClusterOptions(k=k, method=method, weights=p.parse_weights(weights), seed=seed, flat=flat, fresh=fresh)


@from_fields(EmOptions, prefix="em_")
def tuning(
    climb: Annotated[
        bool, Option("--climb", help="Hill-climb on the weights, by the paper's figure of merit.")
    ] = False,
    linkage: Annotated[Linkage, Option(help="For the agglomerative method.")] = ClusterOptions.linkage,
    **given: Any,
) -> dict[str, Any]:
    """The fields of ClusterOptions that only some methods have."""
    em = EmOptions(**{name.removeprefix("em_"): value for name, value in given.items()})
    return {"climb": climb, "linkage": linkage, "em": em}


@from_fields(Subset)
def subsetting(**given: Any) -> Subset:
    return Subset(**_with_tuples(given))


def _with_tuples(given: dict[str, Any]) -> dict[str, Any]:
    """So that an option that was not given equals its default."""
    return {name: tuple(value) if isinstance(value, list) else value for name, value in given.items()}
