"""The stepper on watched searches, pressed in a browser."""

import re
from collections import deque
from random import Random

import pytest
from playwright.sync_api import expect

import sudoku_edu as se
from sudoku_edu.grid import candidates
from sudoku_edu.puzzles import TINY
from sudoku_edu.tutor.watching.script import watch_source
from tests.tutor.watching import recursions
from tests.tutor.watching.searches import CASES, fibonacci, orders, queens, raising, subsets

from .reading_the_page import boxes, counters, position, press, seek, sentence

QUICK = ("abandoned generator",)
# All that is on the page at some thirty steps.
READ_THROUGH = """async (frame) => {
  const [slider, texts] = [frame.querySelector("input[type=range]"), []];
  const shown = () => frame.querySelector(".se-position").textContent.replaceAll(",", "");
  for (let step = 0; step <= slider.max; step += Math.ceil(slider.max / 30) || 1) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    while (!shown().includes(` ${step} of`)) await new Promise((done) => setTimeout(done));
    texts.push(frame.textContent);
  }
  return texts;
}"""


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in CASES]
)
def test_any_search_is_drawn_throughout_and_ends_on_its_own_counts(show, name):
    function, arguments, *_ = CASES[name]
    search = se.watch(function, *arguments)
    for options in {"by": "line"}, {"predict": True}, {}:
        widget = se.step_through(search, **options)
        widget._settings = {**widget._settings, "wrongGuess": True}
        stepper = show(widget)
        assert not re.search(
            r".{20}(undefined|NaN|null|\[object).{20}", "".join(stepper.evaluate(READ_THROUGH))
        )
    seek(stepper, widget.last_step)
    shown = counters(stepper)
    assert shown["calls"] == f"{search.calls:,}"
    assert shown.get("solutions") == (None if search.solutions is None else f"{search.solutions:,}")


def test_variables_agree_with_python_far_into_a_search(show):
    search = se.watch(queens, 8)
    stepper = show(se.step_through(search))
    for step in [*Random(1).sample(range(1, 4114), 4), 1024, 1025]:
        seek(stepper, step)
        truth = search.variables(step)
        assert boxes(stepper, "path", ":not(.gone)") == [str(col) for col in truth["path"]]
        assert boxes(stepper, "diag", ":not(.gone)") == [str(d) for d in sorted(truth["diag"])]


def test_it_says_what_it_follows_and_marks_what_each_step_changed(show):
    stepper = show(se.step_through(se.watch(subsets, [1, 2, 3]), start=3))
    expect(stepper.locator(".se-footnote")).to_have_text(
        re.compile("calls of extend. A solution is an item added to results.*calls_to=")
    )
    assert sentence(stepper) == "That call found solution 2. Chose +2, and called extend(start=2)."
    assert (boxes(stepper, "path"), boxes(stepper, "path", ".changed")) == (["1", "2"], ["2"])
    assert boxes(stepper, "results") == ["[]", "[1]"]
    assert boxes(stepper, "results", ".changed") == ["[1]"]
    assert stepper.locator(".se-stack li").all_inner_texts() == [
        "+2 extend(start=2)",
        "+1 extend(start=1)",
        "extend(0)",
    ]
    press(stepper, "Skip subtree")
    assert (
        sentence(stepper) == "extend(start=2) returns None, after 1 call under it and 2 solutions."
    )
    assert boxes(stepper, "path", ".gone") == ["3"]
    expect(stepper.locator(".se-code .return")).to_contain_text("extend(i + 1)")
    expect(stepper.locator(".se-alias")).to_have_count(0)


def test_a_result_that_was_not_copied_is_shown_to_be_the_same_list(show):
    def grow(path, results):
        if len(path) == 2:
            results.append(path)
            return
        for bit in 0, 1:
            path.append(bit)
            grow(path, results)
            path.pop()

    stepper = show(se.step_through(se.watch(grow, [], []), start=6))
    expect(stepper.locator(".se-alias")).to_have_text(
        "path, results[0] and results[1] are the same list."
    )


def test_what_a_generator_has_yielded_is_its_results(show):
    stepper = show(se.step_through(se.watch(orders, [1, 2])))
    assert boxes(stepper, "yielded so far") == []
    press(stepper, "Next solution", times=2)
    assert boxes(stepper, "yielded so far") == ["[1, 2]", "[2, 1]"]


def test_a_call_that_finds_two_solutions_counts_both(show):
    def both(path):
        if len(path) == 2:
            yield from (path, path.upper())
        for letter in "ab" if len(path) < 2 else "":
            yield from both(path + letter)

    stepper = show(se.step_through(se.watch(both, "")))
    press(stepper, "Next solution", times=2)
    assert "finds solutions 3 to 4" in sentence(stepper)
    press(stepper, "End")
    assert counters(stepper)["solutions"] == "8"


def test_what_a_call_left_changed_is_said_with_no_warning(show):
    def grow(path, depth):
        for bit in (0, 1) if depth < 2 else ():
            path.append(bit)
            grow(path, len(path))

    stepper = show(se.step_through(se.watch(grow, [], 0)))
    seek(stepper, 7)
    assert sentence(stepper).endswith("It has changed path from [0] to [0, 0, 1].")
    assert not re.search("⚠|undo", sentence(stepper) + stepper.locator(".se-tree").text_content())


def test_domains_are_a_table_that_shows_what_a_choice_removed(show):
    def narrow(domains, left):
        for value in sorted(domains[left[0]]) if left else ():
            narrow(
                {k: {value} if k == left[0] else v - {value} for k, v in domains.items()}, left[1:]
            )

    search = se.watch(narrow, {"a": {1, 2}, "b": {1, 2, 3}}, "ab")
    stepper = show(se.step_through(search, start=8))  # a = 2, after all that was under a = 1
    rows = stepper.locator(".se-domains tr")
    assert [row.locator(".se-box").all_inner_texts() for row in rows.all()] == [
        ["1", "2", "·"],
        ["1", "2", "3"],
    ]
    assert (boxes(stepper, "domains", ".gone"), boxes(stepper, "domains", ".changed")) == (
        ["1", "2"],
        [],
    )


def test_a_run_on_copies_steps_by_calls_with_its_board_as_a_grid(show):
    def on_copies(board):
        cells = [digit for row in board for digit in row]
        if all(cells):
            return board
        r, c = divmod(cells.index(0), 4)
        for digit in candidates(cells, 4 * r + c):
            copy = [list(row) for row in board]
            copy[r][c] = digit
            if solved := on_copies(copy):
                return solved
        return None

    with pytest.warns(UserWarning, match="copy"):
        run = se.run(on_copies, TINY)
    stepper = show(se.step_through(run, start=2))
    assert counters(stepper)["calls"] == "2"
    assert "placements" not in counters(stepper)
    expect(stepper.locator(".se-grid td")).to_have_count(16)
    expect(stepper.locator(".se-grid .changed")).to_have_count(1)


def test_leaves_are_not_dead_ends_when_solutions_cannot_be_told(show):
    stepper = show(se.step_through(se.watch(fibonacci, 4)))
    press(stepper, "Next leaf")
    assert sentence(stepper).endswith("returns 1 without calling further.")
    press(stepper, "End")
    assert counters(stepper) == {"calls": "9", "leaves": "5", "depth": "0"}
    expect(stepper.locator(".se-node.failed")).to_have_count(0)
    expect(stepper.locator(".se-foot")).to_have_text([f"→ {n}" for n in "211011103"])


def test_solutions_dead_ends_and_the_wrong_guess(show):
    stepper = show(se.step_through(se.watch(queens, 4)))
    press(stepper, "Next dead end")
    assert (position(stepper), counters(stepper)["dead ends"]) == (4, "1")
    assert sentence(stepper).endswith("a dead end.")
    press(stepper, "Wrong guess")
    expect(stepper.locator(".se-doom")).to_contain_text(
        "+0 is the first wrong guess: it dooms the 3 calls"
    )
    press(stepper, "Next solution")
    assert sentence(stepper) == "place(row=4) finds solution 1, and returns None."
    press(stepper, "End")
    expect(stepper.locator(".se-node.solution")).to_have_count(2)
    expect(stepper.locator(".se-node.solution.failed")).to_have_count(0)


@pytest.mark.parametrize(
    ("search", "event", "words"),
    [
        (
            se.watch(orders, [1, 2]),
            "yield",
            r"orders\(items=\[\]\) yields \[\], to line \d+ .* pauses",
        ),
        (se.watch(orders, [1, 2]), "resume", r"orders\(items=\[1, 2\]\) resumes"),
        (se.watch(raising, 4), "raise", r"raises Found at line"),
    ],
)
def test_by_line_each_event_is_called_what_it_is(show, search, event, words):
    widget = se.step_through(search, by="line")
    widget.step = [step.event for step in search.record_lines(0).steps].index(event)
    assert re.search(words, sentence(show(widget)))


def test_values_are_written_as_python_writes_them_and_stay_text(show, page):
    def hold(n, a, b, c, d, e, f, g, h):
        return n and hold(n - 1, a, b, c, d, e, f, g, h)

    loop = [1]
    loop.append(loop)
    values = (
        -(2**70),
        2.0,
        "<img src=x>é",
        (None, -300, 70_000),
        deque([True]),
        {"k": (1,)},
        b"ab",
        loop,
    )
    stepper = show(se.step_through(se.watch(hold, 2, *values), start=1))
    assert [boxes(stepper, name) for name in "abcdefg"] == [
        ["-1180591620717411303424"],
        ["2.0"],
        ["'<img src=x>é'"],
        ["None", "-300", "70000"],
        ["T"],
        ["(1,)"],
        ["b'ab'"],
    ]
    expect(stepper.locator(".se-alias")).to_have_text("h and h[1] are the same list.")
    expect(page.locator("img")).to_have_count(0)


def test_quotes_escapes_and_exponents_are_pythons(show):
    def hold(n, texts, numbers):
        return n and hold(n - 1, texts, numbers)

    texts = ["it's", 'a"b', "'\"", "a\\b c", "\n\t\r", "\0\b\x7f", "\xa0é\u200b😀", "\ufeffid"]
    texts += ["\U000e0001", b"\xff'\0", b'\xe9"']
    random = Random(1)
    numbers = [-0.0, 0.1, 1e-4, 1e-5, 1e15, 1e16, 1.5e300, float("-inf"), float("nan")]
    numbers += [float(f"{random.randint(-999, 999)}e{power}") for power in range(-12, 24)]
    # A string has no quotes in a box of its own, so each stands in a tuple.
    texts = [(each,) for each in texts]
    stepper = show(se.step_through(se.watch(hold, 1, texts, numbers), start=1))
    assert boxes(stepper, "texts") == [repr(each) for each in texts]
    assert boxes(stepper, "numbers") == [repr(each) for each in numbers]


def test_a_change_far_round_a_ring_of_objects_is_told(show):
    class Link:
        pass

    def visit(ring, n):
        if n:
            visit(ring, n - 1)
        ring.next.next.value += n

    links = [Link() for _ in range(3)]
    for i, link in enumerate(links):
        link.value, link.next = 0, links[(i + 1) % 3]
    stepper = show(se.step_through(se.watch(visit, links[0], 1), start=3))
    assert "changed" not in sentence(stepper)
    seek(stepper, 4)
    assert "It has changed ring" in sentence(stepper)


def test_long_members_of_a_set_that_start_alike_are_told_apart(show):
    def visit(seen, n):
        if n:
            seen.add("." * 450 + str(n))
            visit(seen, n - 1)
            seen.remove("." * 450 + str(n))

    stepper = show(se.step_through(se.watch(visit, set(), 3), start=4))
    assert len(boxes(stepper, "seen")) == 3
    assert len(boxes(stepper, "seen", ".changed")) == 1


@pytest.mark.parametrize("size", [81, 625])
def test_a_change_at_the_end_of_a_long_value_is_marked(show, size):
    def fill(board, cell):
        if cell < len(board):
            board[cell] = ord("9")
            fill(board, cell + 1)

    stepper = show(se.step_through(se.watch(fill, bytearray(b"." * size), size - 1), start=2))
    assert len(boxes(stepper, "board", ".changed")) == 1


@pytest.mark.parametrize(("step", "gone"), [(2, "1"), (8, "2"), (14, "3")])
def test_what_is_drawn_as_removed_is_what_was(show, step, gone):
    def pick(rest):
        for i in range(len(rest) * (len(rest) > 1)):
            pick(rest[:i] + rest[i + 1 :])

    stepper = show(se.step_through(se.watch(pick, [1, 2, 3]), start=step))
    assert (boxes(stepper, "rest"), boxes(stepper, "rest", ".gone")) == (["1", "2", "3"], [gone])
    assert boxes(stepper, "rest", ".changed") == []
    press(stepper, "Skip subtree")
    assert boxes(stepper, "rest", ":is(.gone, .changed)") == []


def test_a_return_is_told_with_the_arguments_that_the_call_was_given(show):
    stepper = show(se.step_through(se.watch(recursions.sort_in_place, [9, 8, 7, 6]), start=7))
    assert sentence(stepper) == (
        "sort_in_place(items=[9, 8]) returns None, after 2 calls under it. "
        "It has changed items from [9, 8] to [8, 9]."
    )


def test_hits_values_and_the_result_are_on_the_page(show):
    recursions.cached.cache_clear()
    stepper = show(se.step_through(se.watch(recursions.cached, 5), start=16))
    assert sentence(stepper) == "cached(n=3) is remembered: the cache gives 2."
    assert (counters(stepper)["calls"], counters(stepper)["hits"]) == ("6", "3")
    assert stepper.locator(".se-node.hit .se-foot").all_text_contents() == ["→ 1", "→ 1", "→ 2"]
    assert stepper.locator(".se-result").inner_text() == "Result: 5"
    press(stepper, "Predict")
    assert stepper.locator(".se-result").inner_text() == ""


def test_every_solution_has_its_star(show):
    stepper = show(se.step_through(se.watch(subsets, [1, 2, 3]), start=16))
    assert stepper.locator(".se-foot").all_text_contents() == ["★"] * 8


def test_an_object_shows_its_fields(show):
    tree = recursions.Node(1, recursions.Node(2), recursions.Node(3))
    stepper = show(se.step_through(se.watch(recursions.height, tree), start=1))
    assert stepper.locator("[data-name=node] > div").inner_text().split() == [
        "Node",
        "value",
        "1",
        "left",
        "Node",
        "value",
        "2",
        "right",
        "Node",
        "value",
        "3",
    ]


@pytest.mark.parametrize(("by", "step"), [("move", 3), ("line", 3)])
def test_a_print_appears_at_its_step_as_text(show, by, step):
    search = watch_source("def go(n):\n    print('<b>', n)\n    n and go(n - 1)\ngo(2)")
    stepper = show(se.step_through(search, by))
    assert stepper.get_by_label("Printed").inner_text() == ""
    seek(stepper, step)
    assert stepper.get_by_label("Printed").inner_text().split() == ["<b>", "2", "<b>", "1"]
    assert stepper.locator(".se-printed mark").inner_text().strip() == "<b> 1"


def test_a_crash_in_a_helper_marks_the_helpers_line(show):
    source = "def g(n):\n    return 1 / n\ndef f(n):\n    return g(n) + f(n - 1)\nf(2)"
    stepper = show(se.step_through(watch_source(source)))
    assert stepper.locator(".se-code .current").get_attribute("data-line") == "2"
    assert sentence(stepper).endswith("The error came at line 2 of g(n=0).")


def test_by_line_the_stack_cuts_off_no_local(show):
    stepper = show(se.step_through(se.run("recompute", TINY), by="line", start=4))
    for step in range(16, 35, 3):
        seek(stepper, step)
        assert stepper.locator(".se-calls").evaluate("all => all.scrollWidth <= all.clientWidth")
