"""Fast, exact solvers for number puzzles, ALU programs and edge-matching tiles.

Each command of the `puzzles` command line is a function of the same name. Its options are
keywords, and the fields of its JSON are attributes of the result. Bad input raises `ValueError`.

>>> import puzzles
>>> puzzles.make(24, [3, 3, 8, 8]).results[0].expression
'8 / (3 - 8 / 3)'
"""

from . import alu, tiles
from ._native import VERSION
from ._numbers import Answers, Checked, Deal, Table, check, deal, digits, fewest, make, ops
from ._operation import Operation
from ._results import Listing, Record, Result
from ._reward import Reward

__version__ = VERSION

__all__ = [
    "Answers",
    "Checked",
    "Deal",
    "Listing",
    "Operation",
    "Record",
    "Result",
    "Reward",
    "Table",
    "alu",
    "check",
    "deal",
    "digits",
    "fewest",
    "make",
    "ops",
    "tiles",
]
