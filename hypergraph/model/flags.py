"""Declaring an option once, with its default, its help and its name on the command line."""

from collections.abc import Sequence
from dataclasses import Field, field, fields
from typing import Any

from hypergraph.errors import InputError


def option[T](default: T, help: str, *, flag: str | None = None, metavar: str | None = None, secret: bool = False) -> T:
    """A dataclass field that the commands offer too. `flag` is needed only where it is not the field's name."""
    return field(default=default, repr=not secret, metadata={"help": help, "flag": flag, "metavar": metavar})


def flag_of(part: Field[Any], prefix: str = "") -> str:
    return part.metadata.get("flag") or "--" + f"{prefix}{part.name}".replace("_", "-")


def check_types(options: Any) -> None:
    """Refuse the two slips that would otherwise go unnoticed."""
    for part in fields(options):
        value = getattr(options, part.name)
        if part.type == Sequence[str] and isinstance(value, str):  # it would be read letter by letter
            raise InputError(f"{part.name} is a list, such as [{value!r}].")
        if part.type in (int, int | None) and isinstance(value, float) and not value.is_integer():
            raise InputError(f"{part.name} is a whole number, not {value}.")
