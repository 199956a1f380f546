"""What the commands return."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, TypeVar

    from ._native import Job, Report

    Kind = TypeVar("Kind", bound="Result")

_FORMATS = ("svg", "key", "markdown", "latex")


class Record(dict[str, "Any"]):
    """A JSON object: a dict whose items are also attributes."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __dir__(self) -> list[str]:
        return [*self, *super().__dir__()]


class _Saved:
    """All that a report can show, which takes its place in a pickle."""

    def __init__(self, report: Report | _Saved) -> None:
        self.found: bool = report.found
        self._text = report.text()
        self._pages = {name: report.render(name) for name in _FORMATS}

    def fields(self) -> Record:
        return Record()

    def text(self) -> str:
        return self._text

    def render(self, format: str) -> list[str] | None:
        return self._pages[format]


class Result:
    """What a command found. The fields of its JSON are attributes, and `str` gives its text.

    It is true if the command line would exit with 0.
    """

    __slots__ = ("_fields", "_report")

    def __init__(self, report: Report | _Saved, fields: Record | None = None) -> None:
        self._report = report
        self._fields = fields

    def to_dict(self) -> Record:
        """All its fields."""
        if self._fields is None:
            self._fields = self._report.fields()
        return self._fields

    def svg(self) -> str | None:
        """Its picture, or the first page of that, if it has one."""
        return self._first("svg")

    def _first(self, format: str) -> str | None:
        pages = self._report.render(format)
        return pages[0] if pages else None

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def _repr_markdown_(self) -> str | None:
        return self._first("markdown")

    # A type checker sees only the fields that each kind of result declares.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_"):
                raise AttributeError(name)
            fields = self.to_dict()
            # The JSON leaves out some fields where they have no value.
            if name in fields or name in type(self)._declared():
                return fields.get(name)
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")

    @classmethod
    def _declared(cls) -> set[str]:
        return {name for base in cls.__mro__ for name in getattr(base, "__annotations__", ())}

    def __dir__(self) -> list[str]:
        return [*self.to_dict(), *super().__dir__()]

    def __bool__(self) -> bool:
        return self._report.found

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.to_dict() == other.to_dict()

    def __reduce__(self) -> tuple[type[Result], tuple[_Saved, Record]]:
        return type(self), (_Saved(self._report), self.to_dict())

    def __str__(self) -> str:
        return self._report.text().rstrip("\n")

    def __repr__(self) -> str:
        return str(self)


class Searched(Result):
    """The result of a search, which says how that ended."""

    __slots__ = ()
    search: str
    reason: str | None


def finish(job: Job, kind: type[Kind], list_field: str = "", listed: Any = None) -> Kind:
    """Waits for the result of `job`, with its items in the field `list_field`.

    Ctrl-C raises `KeyboardInterrupt`, whose attribute `result` has what was found until then.
    """
    listed = [] if listed is None else listed
    while found := job.next_items():
        listed += found
    report, error = job.take_outcome()
    result: Any = None if report is None else kind(report)
    if result is not None and list_field:
        result.to_dict()[list_field] = listed
    if isinstance(error, KeyboardInterrupt):
        error.result = result  # type: ignore[attr-defined]
    if error is not None:
        raise error
    return result  # type: ignore[no-any-return]


class Listing:
    """An iterator over what a search finds, which runs only a little ahead of its reader.

    Any field of the result, such as `search`, waits for the end. The items that had not been
    taken by then are in the list field, and the iterator goes on over them.
    """

    def __init__(self, job: Job, kind: type[Result] = Result, list_field: str = "") -> None:
        self._job, self._kind, self._list_field = job, kind, list_field
        self._has_ended = False
        self._result: Result | None = None
        self._pending: Iterator[Any] = iter(())
        # Bad input is refused at the call, and not at the first `next`.
        self._fetch()

    def _fetch(self) -> bool:
        found = [] if self._has_ended else self._job.next_items()
        self._pending = iter(found)
        if not found:
            self.result()
        return bool(found)

    def result(self) -> Any:
        """Waits for the end, and returns how the search ended with the items not yet taken."""
        if not self._has_ended:
            self._has_ended = True
            rest = list(self._pending)
            self._result = finish(self._job, self._kind, self._list_field, rest)
            self._pending = iter(rest)
        return self._result

    def __iter__(self) -> Listing:
        return self

    def __next__(self) -> Any:
        for item in self._pending:
            return item
        self._fetch()
        return next(self._pending)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.result(), name)

    def __reduce__(self) -> Any:
        raise TypeError("a listing is a running search; pickle its result() or a list of it")
