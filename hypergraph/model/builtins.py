"""Values as the plain types that JSON and the Neo4j driver take."""

from typing import Any

import msgspec


def to_builtins(value: object) -> Any:
    """Structs and dataclasses become dicts, and NumPy's numbers become Python's."""
    return msgspec.to_builtins(value, builtin_types=(bytes,), enc_hook=_number)


def _number(value: Any) -> object:
    if not hasattr(value, "tolist"):
        raise TypeError(f"A {type(value).__name__} cannot be stored.")
    return value.tolist()
