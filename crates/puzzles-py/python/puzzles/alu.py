"""Programs for the ALU of Advent of Code 2021, day 24: which strings of digits does one accept?

Each function takes the text of a program, or a path to it. An input is a `str`, because it may
start with 0.
"""

from __future__ import annotations

from ._files import text_of
from ._native import start
from ._results import Listing, Result, Searched, finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    import builtins
    from collections.abc import Iterable, Mapping

    from typing_extensions import Unpack

    from ._native import Job
    from ._options import AluOptions, Limits, Source
    from ._results import Record

__all__ = [
    "Count",
    "Extremes",
    "Generated",
    "Run",
    "count",
    "explain",
    "generate",
    "list",
    "reduce",
    "run",
    "solve",
]


class Extremes(Searched):
    """The largest and the smallest accepted input, or `None` where there is none."""

    __slots__ = ()
    largest: str | None
    smallest: str | None


class Count(Searched):
    """How many inputs are accepted; at least that many, if the search was stopped."""

    __slots__ = ()
    count: int


class Run(Result):
    """The registers at the end of a run, and the conditions that a rejected input fails."""

    __slots__ = ()
    accepted: bool | None
    reason: str | None
    failed: builtins.list[Record] | None
    trace: builtins.list[Record] | None
    w: int | None
    x: int | None
    y: int | None
    z: int | None


class Generated(Result):
    """A new program, with its answers."""

    __slots__ = ()
    program: str
    largest: str
    smallest: str


def _start(command: str, program: Source, options: Mapping[str, object], **more: object) -> Job:
    return start("alu", command, text_of(program), {**options, **more})


def solve(program: Source, **options: Unpack[AluOptions]) -> Extremes:
    """The largest and the smallest input that the program accepts."""
    return finish(_start("solve", program, options), Extremes)


def count(program: Source, **options: Unpack[AluOptions]) -> Count:
    """How many inputs the program accepts."""
    return finish(_start("count", program, options), Count)


def list(
    program: Source,
    *,
    descending: bool = False,
    limit: int | None = None,
    **options: Unpack[AluOptions],
) -> Listing:
    """An iterator over the accepted inputs, in order. Its field `inputs` collects them."""
    job = _start("list", program, options, descending=descending, limit=limit)
    return Listing(job, Searched, "inputs")


def explain(program: Source, **options: Unpack[AluOptions]) -> Searched:
    """The conditions that the program sets on its digits, with their reasons and a picture."""
    return finish(_start("explain", program, options), Searched)


def reduce(program: Source, *, registers: bool = False, **options: Unpack[AluOptions]) -> Searched:
    """The program as conditions on its digits and, with `registers`, as formulas."""
    return finish(_start("reduce", program, options, registers=registers), Searched)


def run(
    program: Source,
    input: str | int | None = None,
    *,
    inputs: Iterable[int] | None = None,
    trace: bool = False,
    by_digit: bool = False,
    **options: Unpack[AluOptions],
) -> Run:
    """Runs the program on one digit for each `inp`, or on any integers as `inputs`.

    `trace` adds the registers after each instruction, and `by_digit` after each digit.
    """
    job = _start(
        "run",
        program,
        options,
        input=None if input is None else str(input),
        inputs=None if inputs is None else [*inputs],
        trace=trace,
        by_digit=by_digit,
    )
    return finish(job, Run, "trace" if trace or by_digit else "")


def generate(
    *,
    seed: int | None = None,
    length: int | None = None,
    base: int | None = None,
    nested: bool = False,
    disguise: bool = False,
    **limits: Unpack[Limits],
) -> Generated:
    """Makes a program like the puzzle's. The same seed gives the same one."""
    job = _start(
        "generate",
        "",
        limits,
        seed=seed,
        length=length,
        base=base,
        nested=nested,
        disguise=disguise,
    )
    return finish(job, Generated)
