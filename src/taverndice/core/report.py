"""Findings, worded once. The terminal, the workshop and the handouts only lay them out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Section:
    title: str
    text: Sequence[str] = ()  # paragraphs, which come before the table
    head: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    align: str = ""  # "<" or ">" for each column
    warning: str = ""


@dataclass(frozen=True)
class Report:
    sections: Sequence[Section]
    data: Mapping[str, Any] = field(default_factory=dict)  # the same findings, for scripts
