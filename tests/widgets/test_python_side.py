import pytest

import sudoku_edu as se
from sudoku_edu.puzzles import TINY

RUN = se.run("bitset", TINY)


@pytest.mark.parametrize(
    "make", [lambda: se.step_through(RUN), lambda: se.race([RUN, RUN]), se.playground]
)
def test_one_output_carries_the_widget_a_picture_and_stable_text(make):
    bundle = make()._repr_mimebundle_()
    data = bundle[0] if isinstance(bundle, tuple) else bundle
    assert "application/vnd.jupyter.widget-view+json" in data
    assert data["image/png"].startswith(b"\x89PNG")
    assert data["text/plain"] == repr(make())


def test_step_stays_in_range():
    stepper = se.step_through(RUN, start=3)
    assert (stepper.step, stepper.last_step) == (3, 25)
    stepper.step = 1000
    assert stepper.step == 25


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: se.step_through(RUN, by="lines"), '"move" or "line"'),
        (lambda: se.step_through(RUN, start=26), "from 0 to 25"),
        (lambda: se.step_through(RUN, start=-1), "0 or more"),
        (lambda: se.step_through(RUN, by="line", predict=True), "leave out"),
        (lambda: se.race(RUN), "two or more"),
        (lambda: se.race(RUN, "bitset"), "takes a run"),
        (lambda: se.race(RUN, RUN, clock="time"), '"moves" or "work"'),
        (lambda: se.race(RUN, se.run("propagate", TINY), clock="work"), "not counted"),
    ],
)
def test_a_wrong_call_says_what_to_do(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_the_playground_keeps_the_board_when_a_paste_is_faulty():
    panel = se.playground(TINY)
    panel._paste.value = "<b>" + "1" * 50
    assert "<b>" not in panel._message.value
    assert panel._go.disabled
    assert panel._editor.puzzle() == TINY


def test_the_playground_marks_a_pasted_clash_and_a_stray_letter():
    panel = se.playground()
    panel._paste.value = "4..41..4..2..1.."
    panel._editor.children[8].value = "q"
    marked = [i for i, box in enumerate(panel._editor.children) if "se-clash" in box._dom_classes]
    assert marked == [0, 3, 7, 8]
    assert "r3c1 holds" in panel._message.value


@pytest.mark.parametrize("typed", ["43", "34"])
def test_typing_in_a_full_cell_replaces_its_digit(typed):
    panel = se.playground(TINY)
    panel._editor.children[0].value = typed
    assert panel._editor.puzzle().board()[0] == [3, 0, 0, 0]
