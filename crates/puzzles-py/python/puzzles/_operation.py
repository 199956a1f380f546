"""Python functions as operations of the numbers engine."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any


class Operation:
    """A function of one `Fraction` or two, for the option `with_` or `ops`.

    It returns an `int` or a `Fraction`, or `None` where it is undefined. It must give the same
    result for the same operands. An exception stops the search, and comes back to the caller.

    An inverse makes the search much faster. It takes the result, and for two operands also the
    other operand, and returns every operand that gives that result: a number, a list of them,
    `None` for none, or `...` where most do. `left_inverse` gives the left operand and
    `right_inverse` the right one, where `inverse` cannot serve both. A missing operand, or a
    false `commutative`, can make a search call a target impossible that is not.
    """

    def __init__(
        self,
        name: str,
        function: Callable[..., object],
        *,
        inverse: Callable[..., object] | None = None,
        left_inverse: Callable[..., object] | None = None,
        right_inverse: Callable[..., object] | None = None,
        commutative: bool = False,
        cost: int | None = None,
        arity: int | None = None,
    ) -> None:
        self.name, self.function, self.commutative, self.cost = name, function, commutative, cost
        self.inverse, self.left_inverse, self.right_inverse = inverse, left_inverse, right_inverse
        self.arity = _required_parameters(function) if arity is None else arity

    def __repr__(self) -> str:
        return f"Operation({self.name!r}, {self.function!r})"


def _required_parameters(function: Callable[..., object]) -> int:
    import inspect

    return sum(
        it.default is it.empty and it.kind in (it.POSITIONAL_ONLY, it.POSITIONAL_OR_KEYWORD)
        for it in inspect.signature(function).parameters.values()
    )


def _as_operation(given: Any) -> Operation:
    if isinstance(given, Operation):
        return given
    name = getattr(given, "__name__", "")
    if not name.isidentifier():
        raise ValueError("this operation needs a name: write Operation('name', function)")
    return Operation(name, given)


def with_operations(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options with the functions of `with_` and `ops` as `functions`, and named in place."""
    keywords = dict(options)
    for option in ("ops", "with_"):
        given = keywords.get(option)
        if given is None or isinstance(given, str):
            continue
        names = []
        for item in [given] if callable(given) or isinstance(given, Operation) else given:
            if not isinstance(item, str):
                operation = _as_operation(item)
                keywords.setdefault("functions", []).append(operation)
                item = operation.name
            names.append(item)
        keywords[option] = names
    return keywords
