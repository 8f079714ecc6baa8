"""Quick ways with frozen dataclasses, since copying them is most of what a move costs."""

from typing import Any, TypeVar

T = TypeVar("T")
_new, _set = object.__new__, object.__setattr__


def changed(frozen: T, /, **fields: Any) -> T:
    """As `dataclasses.replace`, but without `__init__`. Not for a class with cached properties."""
    copy = _new(type(frozen))
    _set(copy, "__dict__", frozen.__dict__ | fields)
    return copy
