"""The keywords of each command, for type checkers and editors. The manual describes them."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

from ._operation import Operation

Number: TypeAlias = int | Fraction | str
Targets: TypeAlias = Number | range
Source: TypeAlias = str | PathLike[str]
_Texts: TypeAlias = str | Iterable[str]
_Function: TypeAlias = Operation | Callable[..., object]
_Operations: TypeAlias = str | _Function | Iterable[str | _Function]

class Limits(TypedDict, total=False):
    time_limit: float | None
    memory_limit: int | None
    threads: int | None
    progress: Callable[[int, float | None], object] | None

class RuleOptions(TypedDict, total=False):
    rules: str
    ops: _Operations
    with_: _Operations
    without: _Texts
    define: _Texts
    cost: _Texts
    literals: Literal["plain", "concat", "decimal"]
    in_order: bool
    subset: bool
    whole: bool
    natural: bool
    effort: int

class CheckOptions(RuleOptions, Limits, total=False):
    steps: bool
    symbols: Literal["ascii", "unicode"]

class _TableOptions(CheckOptions, total=False):
    worksheet: bool

class AnswerOptions(_TableOptions, total=False):
    summary: bool
    first_gap: bool
    difficulty: bool

class MakeOptions(AnswerOptions, total=False):
    all: bool
    closest: bool

class DealOptions(_TableOptions, total=False):
    count: int
    seed: int
    numbers: int | range | str
    from_: int | range | str
    deck: str | Iterable[Number]
    targets: Targets
    level: Literal["easy", "medium", "hard"]
    unsolvable: float
    cards: bool

class AluOptions(Limits, total=False):
    digits: range | str
    accept: str
    pattern: str

class _Settings(Limits, total=False):
    size: str
    board: str
    wrap: bool
    use: Literal["all", "some", "any"]
    missing: int
    match: str
    rotate: bool
    flip: bool
    border: str | int

class TileOptions(_Settings, total=False):
    order: str
    case: Literal["matters", "ignored"]
    place: _Texts
    link: str

class _Paper(TypedDict, total=False):
    paper: Literal["a4", "letter"]
    tile_size: str
    title: str
    key: bool

class PrintOptions(TileOptions, _Paper, total=False): ...

class GenerateOptions(_Settings, _Paper, total=False):
    shape: Literal["triangle", "square", "hexagon"]
    labels: int
    two_faced: bool
    spare: int
    unique: bool
    hard: bool
    svg: bool
    seed: int
