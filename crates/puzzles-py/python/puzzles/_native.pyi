from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, final

from ._options import Number
from ._results import Record

VERSION: str

@final
class Report:
    @property
    def found(self) -> bool: ...
    def fields(self) -> Record: ...
    def text(self) -> str: ...
    def render(self, format: str) -> list[str] | None: ...

@final
class Job:
    def next_items(self) -> list[Any]: ...
    def take_outcome(self) -> tuple[Report | None, BaseException | None]: ...

@final
class Marker:
    def __new__(cls, keywords: Mapping[str, object]) -> Marker: ...
    def mark(
        self, reply: str, target: Number | None, numbers: Iterable[Number] | None
    ) -> Report | None: ...
    def rewards(
        self,
        replies: Sequence[str],
        targets: Sequence[Number],
        hands: Sequence[Iterable[Number]],
        partial: float,
    ) -> list[float]: ...

def start(engine: str, command: str, text: str, keywords: Mapping[str, object]) -> Job: ...
def read_text(path: PathLike[str]) -> str: ...
