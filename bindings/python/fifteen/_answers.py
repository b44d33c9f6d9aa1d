"""The answer of each function. The engine defines the fields; these classes give them types and words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._board import Board, written
from ._results import Answer, Field, Results

if TYPE_CHECKING:
    from pandas import DataFrame


class _OfBoard(Answer):
    board = Field[Board]("The board. Only an `invalid` answer of a batch has none.", written)
    goal = Field[Board]("The goal in force; of several, the one reached.", written)
    id = Field[str | None]("The board's `id` field, or its index in a numbered list.")
    file = Field[str | None]("The file that the board came from.")
    line = Field[int | None]("The line on which the board starts.")


class Step(Answer):
    """One step of a human method."""

    text = Field[str]("What to do, in words.")
    tiles = Field[list[int | str]]("The tiles that the step is about.")
    moves = Field[str]("Its moves.")
    board = Field[Board]("The board after it.", written)


class Solution(_OfBoard):
    """The answer of `solve`."""

    metric = Field[str]("`single` or `multi`.")
    status = Field[str]("`solved`, `unsolvable`, `too-long` or `stopped`; in a batch, also `invalid`.")
    moves = Field[str | None]("The best solution found.")
    notation = Field[str | None]("How the moves are written: `tile`, `blank` or `numbers`.")
    length = Field[int | None]("The length of the moves in the metric.")
    lower_bound = Field[int | None]("No solution is shorter than this.")
    optimal = Field[bool | None]("Whether the moves are proved to be a shortest solution.")
    reason = Field[str | None]("Why the board is unsolvable.")
    error = Field[str | None]("Why the board is invalid.")
    solutions = Field[list[str] | None]("With `all=True`, every shortest solution, sorted.")
    complete = Field[bool | None]("False if time or memory cut `solutions` short.")
    steps = Field[Results[Step] | None]("The steps of a human method.", lambda steps: Results(map(Step, steps)))
    nodes = Field[int | None]("The positions generated.")
    seconds = Field[float | None]("The time taken, table building included.")


class Check(_OfBoard):
    """The answer of `check`. It is true exactly if the board is solvable."""

    status = Field[str]("`solvable`, `unsolvable`, or with tethers perhaps `unknown`.")
    reason = Field[str]("Why, in words.")
    inversions = Field[int | None]("The pairs of tiles that are in the wrong order.")
    blank_row = Field[int]("The blank's row, counted from the bottom and from 1.")

    def __bool__(self) -> bool:
        return self.status == "solvable"


class Applied(_OfBoard):
    """The answer of `apply`. Its `board` is the one that the moves lead to."""

    notation = Field[str]("How the moves were read.")
    solved = Field[bool]("Whether that board is a goal.")
    single = Field[int]("The moves played, counted in tiles.")
    multi = Field[int]("The moves played, with a slide of several tiles as one.")


class Review(_OfBoard):
    """The answer of `review`. For an unsolvable board it has `status` and `reason` in place of the distances."""

    metric = Field[str]("`single` or `multi`.")
    length = Field[int]("The moves played.")
    solved = Field[bool]("Whether they reach the goal.")
    lower_bound = Field[int | None]("No solution of the board is shorter than this.")
    shortest = Field[int | None]("The length of a shortest solution, if it is proved.")
    distances = Field[list[int] | None]("The distance to the goal before each move and after the last.")
    lower_bounds = Field[list[int] | None]("What is proved of each distance, unless all are exact.")
    exact = Field[bool | None]("Whether every distance is proved.")
    wasted = Field[list[int] | None]("The moves proved not to lower the distance, numbered from 1.")
    better = Field[list[str] | None]("A better move for each of those.")
    notation = Field[str | None]("How the better moves are written.")
    rows = Field[list[dict[str, int]]]("For each finished `row`, the `moves` spent on it and how many were `wasted`.")
    status = Field[str | None]("`unsolvable`, if the board is.")
    reason = Field[str | None]("Why it is unsolvable.")


class Deal(_OfBoard):
    """A board from `generate`."""

    metric = Field[str | None]("The metric of the distance.")
    distance = Field[int | None]("The proved length of a shortest solution, if a distance was asked for.")
    moves = Field[str | None]("A shortest solution, if a distance was asked for.")
    scramble = Field[str | None]("With `scramble=True`, the moves that lead from the goal to the board.")
    notation = Field[str | None]("How the moves are written.")


class Deals(Results[Deal]):
    """The boards of `generate`.

    Attributes:
        seed: The seed that deals them again.
    """

    seed: int

    def __init__(self, deals: Iterable[Deal], seed: int) -> None:
        super().__init__(deals)
        self.seed = seed


class Run(_OfBoard):
    """One method on one board, from `compare`."""

    metric = Field[str]("`single` or `multi`.")
    method = Field[str]("The method's name.")
    status = Field[str]("`solved`, `stopped`, `unsolvable`, `estimated` or `invalid`.")
    length = Field[int | None]("The length of the solution found.")
    optimal = Field[bool | None]("Whether it is proved shortest, which it never is by a heuristic of your own.")
    generated = Field[int | None]("The nodes generated.")
    expanded = Field[int | None]("The nodes expanded.")
    estimate = Field[int | None]("The heuristic's estimate for the board.")
    seconds = Field[float | None]("The time taken, without table building.")
    error = Field[str | None]("Why the board is invalid, or a method does not apply to it.")


class Comparison(Results[Run]):
    """The runs of `compare`, by board and then by method.

    Attributes:
        summary: The table that the program prints, over the boards that every method finished.
    """

    summary: str

    def __init__(self, runs: Iterable[Run], summary: str) -> None:
        super().__init__(runs)
        self.summary = summary


class Audit(Answer):
    """The answer of `audit`."""

    boards = Field[int]("How many boards were tried.")
    exhaustive = Field[bool]("Whether those are all that there are, so that no fault found means no fault.")
    overestimate = Field[str | None]("A board that gets more than its distance, if one was found.")
    inconsistency = Field[str | None]("A move over which the estimate falls by more than 1, if one was found.")


class Census(Answer):
    """The answer of `census`: the program's last line, and the lines before it as `counts` or `joint`."""

    counts = Field[list[int]]("The positions at each distance, from 0.")
    joint = Field[list[dict[str, int]] | None]("With `metric='both'`, the `count` for each `single` and `multi`.")
    total = Field[int]("The positions counted.")
    mean = Field[float]("Their mean distance.")
    multi_mean = Field[float | None]("With `metric='both'`, their mean distance in the multi-tile metric.")
    complete = Field[bool]("Whether every position that can be reached was counted.")
    farthest = Field[list[Board]]("At most 100 boards at the greatest distance.", lambda all: list(map(written, all)))

    def to_pandas(self) -> DataFrame:
        """A row for each `depth` with its `count`, or the rows of `joint`."""
        import pandas

        return pandas.DataFrame(self.joint or {"depth": range(len(self.counts)), "count": self.counts})
