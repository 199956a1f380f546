"""The argument that stands in place of a command's FILE."""

from __future__ import annotations

from ._native import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._options import Source


def text_of(source: Source) -> str:
    """A `str` is the text itself, and a path is read."""
    return source if isinstance(source, str) else read_text(source)
