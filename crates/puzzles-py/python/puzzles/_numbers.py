"""The commands of the numbers engine."""

from __future__ import annotations

from ._files import text_of
from ._native import Marker, start
from ._operation import with_operations
from ._results import Listing, Result, Searched, finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from fractions import Fraction
    from typing import Any, overload

    from typing_extensions import Unpack

    from ._native import Job
    from ._options import (
        AnswerOptions,
        CheckOptions,
        DealOptions,
        MakeOptions,
        Number,
        Source,
        Targets,
    )
    from ._results import Record


class Table(Searched):
    """Rows in the field `results`. It is also a sequence of them, as pandas takes one."""

    __slots__ = ()
    results: list[Record]

    def markdown(self) -> str:
        """The table, or the worksheet, as Markdown."""
        return self._first("markdown") or ""

    def latex(self) -> str:
        """The table, or the worksheet, as a LaTeX document."""
        return self._first("latex") or ""

    def __len__(self) -> int:
        return len(self.results or ())

    def __getitem__(self, index: Any) -> Any:
        return (self.results or [])[index]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.results or ())


class Answers(Table):
    """A row for each target, with its `expression`, `value`, `uses`, `cost` and `simplest`."""

    __slots__ = ()
    targets: int
    reached: int
    first_gap: int | Fraction | None
    digits: list[int] | None


class Deal(Table):
    """A row for each puzzle, with its `numbers`, `target`, `expression` and `difficulty`."""

    __slots__ = ()
    seed: int


class Checked(Result):
    """The verdict on an answer."""

    __slots__ = ()
    value: int | Fraction | str | None
    fault: str | None
    reason: str | None
    operations: list[str]
    steps: list[str] | None

    @property
    def valid(self) -> bool | None:
        """Whether the answer is right, or `None` if a limit stopped the check."""
        valid: bool | None = self._report.found or self.to_dict()["valid"]
        return valid


def _start(command: str, options: Mapping[str, Any], **arguments: object) -> Job:
    return start("numbers", command, "", {**with_operations(options), **arguments})


def _hand(numbers: Iterable[Number] | int | None) -> object:
    return list(numbers) if isinstance(numbers, range) else numbers


def digits(
    digit: int, count: int, max: int, *operations: str, **options: Unpack[MakeOptions]
) -> Answers:
    """Makes each number from 0 to `max` with `count` copies of `digit`, as in the four fours."""
    job = _start("digits", options, digit=digit, count=count, max=max, operations=operations)
    return finish(job, Answers)


if TYPE_CHECKING:

    @overload
    def make(
        targets: Targets, numbers: Iterable[Number] | int, **options: Unpack[MakeOptions]
    ) -> Answers: ...
    @overload
    def make(*, batch: Source, **options: Unpack[MakeOptions]) -> Listing: ...


def make(
    targets: Targets | None = None,
    numbers: Iterable[Number] | int | None = None,
    *,
    batch: Source | None = None,
    **options: Unpack[MakeOptions],
) -> Answers | Listing:
    """Reaches a target, or each of a `range`, with given numbers, as in the 24 game or Countdown.

    With `batch`, which has lines or records, it returns an iterator over their results.
    """
    if batch is not None:
        return Listing(_start("make_batch", options, batch=batch))
    return finish(_start("make", options, targets=targets, numbers=_hand(numbers)), Answers)


def fewest(targets: Targets, digit: int, **options: Unpack[AnswerOptions]) -> Answers:
    """Makes each target with as few copies of `digit` as can be found, as in Tchisla."""
    return finish(_start("fewest", options, targets=targets, digit=digit), Answers)


# Reading the rules costs more than marking a reply, so each set of options is read once.
_markers: dict[object, Marker | None] = {}
_MOST_MARKERS = 64
_LIMITS = frozenset(("time_limit", "memory_limit", "threads", "progress"))


def _marker(options: Mapping[str, Any]) -> Marker | None:
    """A marker for these options, unless they need a search of their own."""
    try:
        key = tuple(options.items())
        return _markers[key]
    except TypeError:
        return None
    except KeyError:
        keywords = with_operations(options)
        is_plain = "functions" not in keywords and _LIMITS.isdisjoint(keywords)
        if len(_markers) >= _MOST_MARKERS:
            _markers.clear()
        marker = _markers[key] = Marker(keywords) if is_plain else None
        return marker


if TYPE_CHECKING:

    @overload
    def check(
        expression: str,
        *,
        equals: Number | None = None,
        using: Iterable[Number] | None = None,
        **options: Unpack[CheckOptions],
    ) -> Checked: ...
    @overload
    def check(
        *,
        batch: Source,
        equals: Number | None = None,
        using: Iterable[Number] | None = None,
        **options: Unpack[CheckOptions],
    ) -> Listing: ...


def check(
    expression: str = "",
    *,
    batch: Source | None = None,
    equals: Number | None = None,
    using: Iterable[Number] | None = None,
    **options: Unpack[CheckOptions],
) -> Checked | Listing:
    """Marks an answer as people and language models write it, in exact arithmetic.

    It must have the value `equals` and use the numbers `using`, where those are given. An answer
    that cannot be read is not valid, and raises nothing. With `batch`, which has lines or records,
    it returns an iterator over their results.
    """
    if batch is not None:
        return Listing(
            _start("check_batch", options, batch=batch, equals=equals, using=_hand(using))
        )
    if type(using) is not list and hasattr(using, "__next__"):
        using = list(using or ())
    if (marker := _marker(options)) and (report := marker.mark(expression, equals, using)):
        return Checked(report)
    job = _start("check", options, expression=expression, equals=equals, using=_hand(using))
    return finish(job, Checked)


def deal(
    *, exclude: Source | Iterable[Source] | None = None, **options: Unpack[DealOptions]
) -> Deal:
    """Deals random puzzles, each with an answer and a difficulty, for a worksheet or a data set.

    `exclude` has records or lines of puzzles that must not be dealt.
    """
    sources: Any = (
        [exclude] if isinstance(exclude, str) or hasattr(exclude, "__fspath__") else exclude
    )
    texts = [text_of(source) for source in sources or ()]
    keywords = {**options, "deck": _hand(options.get("deck"))}
    return finish(_start("deal", keywords, exclude=texts), Deal)


def ops() -> Result:
    """The operations and the rule sets that are built in."""
    return finish(_start("ops", {}), Result)
