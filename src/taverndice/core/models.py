"""Checking the keys of a file, a form or a message, with one readable refusal."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from taverndice.core.errors import Unreadable
from taverndice.core.money import DND, Coins
from taverndice.core.numbers import parse_whole
from taverndice.core.text import clean_name, listed, quoted, slug, suggestion

Name = Annotated[str, BeforeValidator(clean_name)]


def whole(lowest: int, highest: int) -> BeforeValidator:
    return BeforeValidator(lambda typed: parse_whole(typed, lowest, highest))


@lru_cache(maxsize=256)
def _key(typed: str) -> str:
    return slug(typed).replace("-", "_")


def tidy_keys(data: object) -> dict[str, Any]:
    """Keys in one spelling, so that "Target-Pays" is target_pays."""
    if not isinstance(data, Mapping):
        raise Unreadable(f"Expected keys with values, but found {quoted(data)}.")
    keys: dict[str, Any] = {}
    for typed, value in data.items():
        key = _key(str(typed))
        if key in keys:
            raise Unreadable(f"{quoted(key)} is given twice. Keep one.")
        keys[key] = value
    return keys


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def read(cls, data: object, coins: Coins = DND) -> Self:
        """Validators find `coins` as their context."""
        keys = tidy_keys(data)
        known = list(cls.model_fields)
        for key in keys:
            if key not in known:
                advice = suggestion(key, known) or f" The keys are {listed(known)}."
                raise Unreadable(f"Unknown key {quoted(key)}.{advice}")
        try:
            return cls.model_validate(keys, context=coins)
        except ValidationError as error:
            faults: dict[str, str] = {}
            for fault in error.errors():
                cause = fault.get("ctx", {}).get("error")
                said = "It is missing." if fault["type"] == "missing" else f"{fault['msg']}."
                faults.setdefault(str((*fault["loc"], "")[0]), str(cause or said))
            message = " ".join(f"{key}: {said}" if key else said for key, said in faults.items())
            raise Unreadable(message, faults) from None
