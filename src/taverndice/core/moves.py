"""What a seat can do. Chance is a move like any other."""

from dataclasses import dataclass
from typing import Self

Option = int | str


@dataclass(frozen=True)
class Choose:
    seat: int
    option: Option


@dataclass(frozen=True)
class Roll:
    seat: int
    total: int
    faces: tuple[int, ...] = ()  # empty where only the sum was read out
    typed: bool = False

    @classmethod
    def of(cls, seat: int, *faces: int, typed: bool = False) -> Self:
        return cls(seat, sum(faces), faces, typed)

    def __str__(self) -> str:
        if len(self.faces) > 1:
            return f"{' + '.join(map(str, self.faces))} = {self.total}"
        return str(self.total)


Move = Choose | Roll
