"""Edge-matching puzzles, from nine cards on a fridge to Eternity II.

Each function takes the text of a tile file, or a path to it, and the file's settings as keywords.
A board is a list of rows, in which each cell has its `tile`, counted from 1, and its `turns`.
"""

from __future__ import annotations

from ._files import text_of
from ._native import start
from ._results import Listing, Result, Searched, finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from os import PathLike
    from typing import Literal, overload

    from typing_extensions import Unpack

    from ._native import Job
    from ._options import GenerateOptions, PrintOptions, Source, TileOptions
    from ._results import Record

    Board = list[list[Record | None]]

__all__ = [
    "Best",
    "Checked",
    "Counts",
    "Estimate",
    "Generated",
    "Hint",
    "Sheets",
    "Solved",
    "best",
    "check",
    "count",
    "estimate",
    "generate",
    "hint",
    "merge",
    "print",
    "solve",
]


class Solved(Searched):
    """The solutions, or a `diagnosis` of why there is none."""

    __slots__ = ()
    boards: list[Board]
    link: str | None
    diagnosis: Record | None


class Counts(Searched):
    """The three counts, which are lower bounds unless the search was exhaustive."""

    __slots__ = ()
    solutions: int
    distinct: int
    labelled: int
    method: str | None
    diagnosis: Record | None


class Best(Solved):
    """The best board that was found, with how many of its `edges` are `matched`."""

    __slots__ = ()
    matched: int | None
    edges: int


class Hint(Searched):
    """The next tile to lay, or the placed ones to take back."""

    __slots__ = ()
    hint: Record | None
    turned: list[Record]
    solved: bool
    remove_one: list[Record]
    remove_all: list[Record]


class Checked(Result):
    """How a file was understood, and what looks wrong in it."""

    __slots__ = ()
    settings: Record
    assumed: list[str]
    problems: list[str]
    difficulty: float | None


class Estimate(Searched):
    """The size of the search tree, the expected solutions, and the time that a count would take."""

    __slots__ = ()
    nodes: float | None
    solutions: float | None
    seconds: float | None


class Sheets(Result):
    """Tiles to print and cut out."""

    __slots__ = ()

    def pages(self) -> list[str]:
        """Each page as an SVG document."""
        return self._report.render("svg") or []

    def key_page(self) -> str | None:
        """The answer key as an SVG document, if `key=True` asked for one."""
        return self._first("key")


class Generated(Sheets, Searched):
    """A new puzzle, whose text is in `file`."""

    __slots__ = ()
    file: str | None
    seed: int


def _start(command: str, puzzle: Source, options: Mapping[str, object], **more: object) -> Job:
    return start("tiles", command, text_of(puzzle), {**options, **more})


if TYPE_CHECKING:

    @overload
    def solve(
        puzzle: Source,
        *,
        all: Literal[False] = False,
        limit: int | None = None,
        seed: int | None = None,
        **options: Unpack[TileOptions],
    ) -> Solved: ...
    @overload
    def solve(
        puzzle: Source,
        *,
        all: Literal[True],
        limit: int | None = None,
        seed: int | None = None,
        **options: Unpack[TileOptions],
    ) -> Listing: ...


def solve(
    puzzle: Source,
    *,
    all: bool = False,
    limit: int | None = None,
    seed: int | None = None,
    **options: Unpack[TileOptions],
) -> Solved | Listing:
    """Finds a solution, or up to `limit` of them, or says why there is none.

    With `all` it returns an iterator over the distinct solutions; `boards` collects them.
    """
    job = _start("solve", puzzle, options, all=all, limit=limit, seed=seed)
    return Listing(job, Solved, "boards") if all else finish(job, Solved, "boards")


def count(
    puzzle: Source,
    *,
    shard: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    method: str | None = None,
    **options: Unpack[TileOptions],
) -> Counts:
    """Counts the solutions, or those of one `shard` such as `"2/5"`.

    The progress is saved in the file `checkpoint`, and resumed from it if it exists.
    """
    file = None if isinstance(puzzle, str) else puzzle.__fspath__()
    job = _start(
        "count", puzzle, options, shard=shard, checkpoint=checkpoint, method=method, file=file
    )
    return finish(job, Counts)


def merge(results: Iterable[Counts | Source], *, as_counted: bool = False) -> Counts:
    """Adds up all the shards of a count: what `count` returned, or what it printed or saved."""
    named = [
        (f"result {nth}", str(it) if isinstance(it, Counts) else text_of(it))
        for nth, it in enumerate(results, 1)
    ]
    return finish(_start("merge", "", {}, results=named, as_counted=as_counted), Counts)


def estimate(puzzle: Source, **options: Unpack[TileOptions]) -> Estimate:
    """Estimates, within a second or two, what a count would find and how long it would take."""
    return finish(_start("estimate", puzzle, options), Estimate)


def check(puzzle: Source, **options: Unpack[TileOptions]) -> Checked:
    """Says how the text is understood, what looks wrong in it, and how hard the puzzle is."""
    return finish(_start("check", puzzle, options), Checked)


def hint(puzzle: Source, **options: Unpack[TileOptions]) -> Hint:
    """Gives one more tile of a solution that keeps the placed ones."""
    return finish(_start("hint", puzzle, options), Hint)


def best(
    puzzle: Source,
    *,
    seed: int | None = None,
    from_: Best | Source | None = None,
    checkpoint: str | PathLike[str] | None = None,
    **options: Unpack[TileOptions],
) -> Best:
    """Looks for a full board with as many matched edges as possible, for 10 s unless told.

    It never ends below `from_`, which is an earlier result or a viewer link, and keeps its best
    board in the file `checkpoint`.
    """
    board = str(from_) if isinstance(from_, Best) else from_ and text_of(from_)
    return finish(
        _start("best", puzzle, options, seed=seed, from_=board, checkpoint=checkpoint), Best
    )


def generate(*, pairs: Source | None = None, **options: Unpack[GenerateOptions]) -> Generated:
    """Makes a new puzzle, and with `svg=True` its pages.

    `pairs` has a question and its answer on each line, as CSV.
    """
    return finish(_start("generate", "", options, pairs=pairs and text_of(pairs)), Generated)


def print(puzzle: Source, **options: Unpack[PrintOptions]) -> Sheets:
    """Lays the tiles out on pages, at their true size."""
    return finish(_start("print", puzzle, options), Sheets)
