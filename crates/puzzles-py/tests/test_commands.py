"""Each command, with Python's types in and out."""

import pickle
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest

import puzzles
from puzzles import alu, tiles

DATA = Path(__file__).parents[2] / "puzzles/examples/data"
FRIDGE, MONAD = DATA / "fridge.txt", DATA / "monad.alu"


def test_exact_values_go_in_and_come_out():
    huge = 10**5000
    assert puzzles.make(huge + 1, [huge, 1]).results[0].value == huge + 1
    row = puzzles.make(Fraction(5, 6), [Fraction(1, 2), "1/3"]).results[0]
    assert (row.target, row["uses"]) == (Fraction(5, 6), 2)
    assert puzzles.check("sqrt(2)").value == "sqrt(2)"
    assert alu.count("inp w\n" * 6000).count == 9**6000


def test_a_range_leaves_out_its_end():
    table = puzzles.make(range(1, 11), range(1, 4))
    assert [row.target for row in table] == list(range(1, 11))
    assert (table.first_gap, table.search, table.reason) == (10, "exhaustive", None)
    assert alu.count("inp z", digits=range(10)).count == 1
    with pytest.raises(ValueError, match="step of 1"):
        puzzles.make(range(1, 11, 2), [1, 2])


def test_the_numbers_commands():
    assert puzzles.digits(4, 4, 10, "+", "-", "*", "/").targets == 11
    assert puzzles.fewest(93, 4).results[0].uses == 4
    assert not puzzles.make(24, [1, 1, 1, 1])
    assert "sqrt" in str(puzzles.ops())
    assert "\\documentclass" in puzzles.make(24, [4, 6]).latex()


def test_a_deal_is_a_sequence_of_dicts():
    deal = puzzles.deal(count=5, seed=3, from_=range(1, 10))
    assert deal == puzzles.deal(count=5, seed=3, from_="1..9")
    assert len(deal) == 5 and all(isinstance(row, dict) for row in deal)
    for row in deal:
        assert puzzles.check(row.expression, equals=row.target, using=row.numbers).valid
    known = "".join(f"{row.target} {' '.join(map(str, row.numbers))}\n" for row in deal)
    others = puzzles.deal(count=5, seed=3, from_="1..9", exclude=known)
    assert not any(row in deal.results for row in others)


def test_a_batch_is_an_iterator(tmp_path):
    assert [row.reached for row in puzzles.make(batch="24 4 6\n24 1 1\n")] == [1, 0]
    path = tmp_path / "class.csv"
    path.write_text("name,answer\nA,4*6\nB,4+6\n", encoding="utf-16")
    marks = puzzles.check(batch=path, equals=24, using=[4, 6])
    assert [(it.record.name, it.valid) for it in marks] == [("A", True), ("B", False)]


def test_the_alu_commands():
    new = alu.generate(seed=5)
    assert alu.solve(new.program).largest == new.largest
    assert alu.run(new.program, int(new.smallest)).z == 0
    rejected = alu.run(MONAD, "9" * 14, trace=True)
    assert not rejected and rejected.failed[0].line > 0 and len(rejected.trace) == 252
    assert alu.run("inp x\nmul x x", inputs=[-(2**70)]).x == 2**140
    assert alu.explain(MONAD)._repr_svg_().startswith("<svg")
    assert "x = -d1" in str(alu.reduce("inp x\nmul x -1", registers=True))


def test_a_listing_streams_and_then_says_how_it_ended():
    assert list(islice(alu.list("inp w\n" * 40), 9**5 + 1))[-1] == "1" * 34 + "211111"
    inputs = alu.list("inp w", descending=True)
    assert next(inputs) == "9"
    assert (inputs.search, inputs.inputs) == ("exhaustive", list("87654321"))
    assert list(inputs) == list("87654321")
    assert list(alu.list("inp z")) == []


def test_the_tile_commands():
    assert len(list(tiles.solve(FRIDGE, all=True))) == 3
    solved = tiles.solve(FRIDGE.read_text())
    assert sorted(cell.tile for row in solved.boards[0] for cell in row) == list(range(1, 10))
    assert solved._repr_svg_().startswith("<svg") and "9 tiles" in str(solved)
    assert tiles.hint(FRIDGE).hint.tile in range(1, 10)
    assert tiles.check(FRIDGE).problems == []
    assert tiles.solve(DATA / "slip.csv").diagnosis is not None
    assert tiles.estimate(FRIDGE).nodes > 0
    best = tiles.best(FRIDGE)
    assert best.matched == tiles.best(FRIDGE, from_=best, time_limit=0).matched == 12
    new = tiles.generate(board="hexagon 2", shape="hexagon", unique=True, seed=1)
    assert tiles.count(new.file).distinct == 1
    assert "<svg" in tiles.print(new.file, paper="letter").pages()[0]


def test_shards_and_checkpoints(tmp_path):
    state = tmp_path / "2.state"
    first = tiles.count(FRIDGE, shard="1/2")
    tiles.count(FRIDGE, shard="2/2", checkpoint=state)
    assert tiles.merge([first, state]).solutions == 12
    state.write_text("my notes")
    with pytest.raises(ValueError, match="checkpoint"):
        tiles.count(FRIDGE, checkpoint=state)
    assert state.read_text() == "my notes"


@pytest.mark.parametrize(
    "result",
    [puzzles.make(24, [4, 6]), puzzles.check("4*6"), tiles.solve(FRIDGE), alu.explain(MONAD)],
)
def test_a_result_survives_a_pickle_whole(result):
    copy = pickle.loads(pickle.dumps(result))
    assert (type(copy), copy, bool(copy)) == (type(result), result, True)
    assert (str(copy), copy.svg()) == (str(result), result.svg())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: puzzles.make(24, [4, 6], rules="chess"), "rules: .*chess"),
        (lambda: puzzles.make(24, [4, 6], colour=True), "colour"),
        (lambda: puzzles.make(24, [4, 6], time_limit=-1), "time_limit"),
        (lambda: puzzles.make(24, [4, 6], threads=0), "threads"),
        (lambda: puzzles.check("1", equals="one"), "one"),
        (lambda: alu.list("inp q"), "line 1"),
        (lambda: tiles.count("a b c d\na b\nc d a b\nb a d c"), "line 2"),
    ],
)
def test_bad_input_raises_the_librarys_message(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        alu.solve(tmp_path / "absent")
