"""Marking replies, and operations written in Python."""

import pickle
from fractions import Fraction

import pytest

import puzzles
from puzzles import Operation, Reward

STRANGE = ["", "\0", "\ud800", "9^9^9^9", "(" * 100_000, "1/0", "<answer>", "exit()", "1+" * 10**6]


def test_a_reply_that_cannot_be_read_is_only_wrong():
    checked = puzzles.check("no idea", equals=24, using=[4, 6])
    assert (checked.valid, checked.fault) == (False, "unreadable")
    assert not any(puzzles.check(reply, equals=24, using=[4, 6]).valid for reply in STRANGE)


def test_limits_and_lists_among_the_options_change_no_verdict():
    for options in ({}, {"time_limit": 60}, {"ops": ["*"]}):
        assert puzzles.check("4*6", equals=24, using=iter([4, 6]), **options).valid is True
        assert puzzles.check("4*6", equals=24, using=(4, 6, 1), **options).fault == "numbers"


def test_a_reward_is_called_as_grpo_trainer_calls_it():
    reward = pickle.loads(pickle.dumps(Reward(partial=0.25)))
    completions = [
        "<answer>4*6</answer>",
        [{"role": "assistant", "content": "4+6"}, {"role": "tool", "content": "4*6"}],
        [{"role": "assistant", "content": [{"type": "text", "text": r"\boxed{6 \times 4}"}]}],
        [{"role": "assistant", "content": None}],
        None,
    ]
    columns = {"target": [24] * 5, "nums": [[4, 6]] * 5, "trainer_state": object()}
    rewards = reward(prompts=[""] * 5, completions=completions, completion_ids=[], **columns)
    assert rewards == [1.0, 0.25, 1.0, 0.0, 0.0]
    assert Reward()(STRANGE, [24] * len(STRANGE), [[4, 6]] * len(STRANGE)) == [0.0] * len(STRANGE)


def test_a_reward_keeps_to_its_rules():
    assert Reward()(["2^3"], [8], [[2, 3]]) == [0.0]
    assert Reward(with_="^")(["2^3"], [8], [[2, 3]]) == [1.0]
    ratio = Reward(with_=Operation("ratio", lambda a, b: a / b))
    assert ratio(["ratio(3, 0)", "ratio(0, 3)"], [0, 0], [[0, 3], [0, 3]]) == [0.0, 1.0]


def test_a_function_is_an_operation():
    def half(a):
        assert isinstance(a, Fraction)
        return a / 2

    assert puzzles.make(Fraction(7, 2), [7], with_=half).results[0].expression == "half(7)"
    assert puzzles.check("half(9)", with_=[half]).value == Fraction(9, 2)
    assert not puzzles.make(3, [7], ops=[Operation("never", lambda a: None)])


def test_an_inverse_is_used_and_changes_no_answer():
    asked = []

    def inverse(result, other):
        asked.append(result)
        return [2 * result - other]

    def reached(**promises):
        avg = Operation("avg", lambda a, b: (a + b) / 2, **promises)
        return [puzzles.make(n, [1, 3, 8, 20, 50], ops=["+", avg]).reached for n in range(60, 90)]

    plain = reached()
    assert reached(inverse=inverse, commutative=True) == plain
    assert asked and 0 < sum(plain) < 30


def test_an_exception_of_an_operation_comes_back():
    with pytest.raises(ZeroDivisionError):
        puzzles.make(99, [1, 1, 0], with_=Operation("ratio", lambda a, b: a / b))
    with pytest.raises(TypeError, match="float"):
        puzzles.make(99, [2, 3], with_=Operation("rough", lambda a: float(a) ** 0.5))
    with pytest.raises(ValueError, match="needs a name"):
        puzzles.make(99, [2, 3], with_=lambda a: a)
