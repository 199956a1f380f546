"""A reward function for training language models."""

from __future__ import annotations

from ._native import Marker
from ._operation import with_operations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from typing_extensions import Unpack

    from ._options import RuleOptions


class Reward:
    """Marks replies to number puzzles, as an entry of `reward_funcs` in TRL's `GRPOTrainer`.

    A right answer gets 1.0, a wrong one that can be read gets `partial`, and any other reply gets
    0.0. The rules are those of the 24 game unless options say otherwise. The data set needs the
    columns `target` and `numbers` (or `nums`), as `deal` gives them.
    """

    def __init__(self, *, partial: float = 0.0, **options: Unpack[RuleOptions]) -> None:
        self.__name__ = "puzzles_reward"
        self.partial = partial
        self._options = options
        self._marker = Marker({"rules": "basic", **with_operations(options)})

    def __call__(
        self,
        completions: Sequence[Any],
        target: Sequence[Any],
        nums: Sequence[Any] | None = None,
        *,
        numbers: Sequence[Any] | None = None,
        **_columns: object,
    ) -> list[float]:
        """The reward of each completion, which is text or a list of messages."""
        hands = nums if numbers is None else numbers
        if hands is None:
            raise ValueError("the data set needs a column `numbers` or `nums`")
        replies = [it if isinstance(it, str) else _last_reply(it) for it in completions]
        return self._marker.rewards(replies, list(target), list(hands), self.partial)

    def __getstate__(self) -> dict[str, Any]:
        return {"partial": self.partial, **self._options}

    def __setstate__(self, options: dict[str, Any]) -> None:
        Reward.__init__(self, **options)


def _last_reply(messages: object) -> str:
    """The text of the assistant's last message, or nothing if there is none."""
    for message in reversed(messages if isinstance(messages, (list, tuple)) else [messages]):
        if isinstance(message, dict) and message.get("role", "assistant") == "assistant":
            content = message.get("content")
            parts = content if isinstance(content, list) else [content]
            texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
            return "".join(text for text in texts if isinstance(text, str))
    return ""
