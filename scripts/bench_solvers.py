"""What watching costs, and how fast `propagate` and `tree_profile` are."""

import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial

import dlxsudoku
import sudoku

import sudoku_edu as se
from sudoku_edu import puzzles, solvers

from .goals import at_least, at_most, best_times


def bare(solver: Callable[[list[list[int]]], bool], puzzle: se.Puzzle) -> None:
    assert solver(puzzle.board())


def watching() -> bool:
    print("A recorded run of inkala_2012")
    puzzle, met = puzzles.INKALA_2012, []
    for solver in (solvers.bitset, solvers.recompute):
        calls = partial(bare, solver, puzzle), partial(se.run, solver, puzzle)
        alone, watched = best_times(*calls, rounds=9)
        met.append(at_most(f"{solver.__name__}, times the bare solver", watched / alone, 7))
    tracemalloc.start()
    run = se.run(solvers.bitset, puzzle)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    met.append(at_most("bytes held a move", held / (run.placements + run.backtracks), 12))
    return all(met)


def against_other_packages(name: str, collection: Sequence[se.Puzzle]) -> bool:
    print(f"Solving {name}: {len(collection)} puzzles")

    def propagate() -> None:
        for puzzle in collection:
            bare(solvers.propagate, puzzle)

    def proving_uniqueness() -> None:
        for puzzle in collection:
            se.count_solutions(puzzle)

    def dlx() -> None:
        for puzzle in collection:
            dlxsudoku.Sudoku(str(puzzle).replace(".", "0")).solve()

    def py_sudoku() -> None:
        for puzzle in collection:
            sudoku.Sudoku(3, 3, board=puzzle.board()).solve()

    ours, proving, theirs = best_times(propagate, proving_uniqueness, dlx, rounds=3)
    [plain] = best_times(py_sudoku, rounds=1)
    print(f"  propagate {ours:.2f} s, dlxsudoku {theirs:.2f} s, py-sudoku {plain:.2f} s")
    print(f"  dlxsudoku also proves uniqueness; count_solutions does that in {proving:.2f} s")
    label = "propagate, times as fast as dlxsudoku"
    if "top95" in name:
        return at_least(label, theirs / ours, 7)
    print(f"  {label}: {theirs / ours:.1f} (the goal is set for top95)")
    return True


def profiling() -> bool:
    print("tree_profile of anti_brute_force, against bare bitset on easter_monster")
    huge, modest = puzzles.ANTI_BRUTE_FORCE, puzzles.EASTER_MONSTER
    calls = partial(se.tree_profile, huge), partial(bare, solvers.bitset, modest)
    fast, slow = best_times(*calls, rounds=3)
    tracemalloc.start()
    placements = sum(se.tree_profile(huge))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"  {placements:,} placements in {fast:.2f} s")
    ratio = (placements / fast) / (sum(se.tree_profile(modest)) / slow)
    return all(
        [at_least("times the placements a second", ratio, 40), at_most("MB", peak / 1e6, 150)]
    )
