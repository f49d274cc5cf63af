// The stepper: one position, drawn by every view.

import { boardView } from "./board.js";
import { codeView } from "./code.js";
import { controlsView, frameElement } from "./controls.js";
import { countersView } from "./counters.js";
import { button, html, toggle } from "./dom.js";
import { icicleView } from "./icicle.js";
import { momentAt, wrongGuess } from "./moment.js";
import { narrateLine, narrateMove, narrateWrongGuess } from "./narrate.js";
import { fitsAsNodes, nodeTreeView } from "./node_tree.js";
import { payloadOf } from "./payload.js";
import { Player } from "./player.js";
import { quiz } from "./predict.js";
import { stackView } from "./stack.js";
import { whyView } from "./why.js";

export async function render({ model, el }) {
  const {
    traces: [trace],
    lines,
    predict,
  } = await payloadOf(model);
  const { run, rules } = trace;
  const frame = frameElement(`Stepper: ${run.title}`);
  const player = new Player(model, frame, lines ? lines.steps.length - 1 : trace.length, draw);
  const show = { pencil: false, wrongGuess: false };
  let moment = null;
  let drawnStep = null;

  const questions = quiz(trace, () => player.seek(player.step + 1));
  const board = boardView(
    trace,
    (cell) => questions.open?.kind === "cell" && questions.answer(cell),
  );
  const why = whyView(trace);
  const code = lines ? codeView(lines, runToLine) : codeView(run);
  const stack = stackView(trace, Boolean(lines));
  const tree = (fitsAsNodes(trace) ? nodeTreeView : icicleView)(trace, goToMove);
  const doom = html("p", { class: "se-doom" });
  const sentence = html("p", { class: "se-sentence" });
  const counters = countersView([
    "placements",
    "backtracks",
    "dead ends",
    "depth",
    "work",
    "score",
  ]);
  const option = (name) => (on) => {
    show[name] = on;
    draw();
  };
  const controls = controlsView(frame, player, {
    unit: () => (lines ? "step" : "move"),
    extras: [
      button("Next dead end", nextDeadEnd),
      button("Skip subtree", skipSubtree, "Go to where the newest placement is undone"),
      toggle("Pencil marks", false, option("pencil"), "Show each blank's candidates"),
      toggle("Wrong guess", false, option("wrongGuess"), "Mark the first wrong guess on the path"),
      lines
        ? button("Step over", stepOver, "Go on without going into a call")
        : toggle("Predict", predict, setPredict, "Ask before each move"),
    ],
    onDigit(digit) {
      if (questions.open?.kind === "digit" && digit <= rules.size) questions.answer(digit);
    },
  });

  function goToMove(moves) {
    const step = lines ? lines.steps.findIndex((each) => each.moves >= moves) : moves;
    player.seek(step < 0 ? player.length : step);
  }

  function nextDeadEnd() {
    let node = moment.placements;
    while (node < trace.nodes && !trace.isDeadEnd(node)) node++;
    goToMove(trace.madeAt[node] ?? Infinity);
  }

  function skipSubtree() {
    goToMove(trace.undoneAt[moment.path.at(-1) ?? moment.placements] || Infinity);
  }

  function stepOver() {
    const { call } = lines.steps[player.step];
    // Calls are numbered as they start, so any that this one makes has a higher number.
    const next = lines.steps.findIndex((step, i) => i > player.step && step.call <= call);
    player.seek(next < 0 ? player.length : next);
  }

  /** Go to the next time that a line runs or, if it never does again, to the first. */
  function runToLine(isOnLine) {
    const times = lines.steps.flatMap((step, i) =>
      step.event === "line" && isOnLine(step.site) ? i : [],
    );
    player.seek(times.find((i) => i > player.step) ?? times[0] ?? player.step);
  }

  function setPredict(on) {
    player.holds = on ? () => questions.ask(moment) : null;
    questions.clear();
    player.holds?.();
    draw();
  }

  /** By line, our own solvers say in their variables which cell they are looking at. */
  function focusOf(line) {
    if (!line || !run.style) return moment.focus;
    if (lines.calls[line.call].caller < 0) return null; // still setting up
    const [, r, c] = /\br=(\d), c=(\d)/.exec(line.locals) ?? [];
    const cell = r === undefined ? null : r * rules.size + Number(c);
    return run.clues[cell] === 0 ? cell : null;
  }

  /** The board that bitset's tables describe. */
  function boardInTables(line, focus) {
    const described = moment.board.slice();
    if (!line)
      described[focus] = 0; // as consulted, before the cell took its digit
    // The line that updates them follows the one that makes the move.
    else if (moment.move && line.moves !== lines.steps[player.step - 1]?.moves) {
      described[moment.move.cell] = moment.move.old;
    }
    return described;
  }

  function draw() {
    if (player.step !== drawnStep) questions.clear();
    drawnStep = player.step;
    const line = lines?.steps[player.step];
    moment = momentAt(trace, line?.moves ?? player.step);
    const wrong = show.wrongGuess ? wrongGuess(trace, moment) : undefined;
    const asked = questions.open?.cell; // explaining this cell would give the answer away
    const explain = asked === undefined;
    const focus = asked ?? focusOf(line);

    board.draw(moment, { focus, explain, pencil: show.pencil, wrongCell: wrong?.cell });
    why.draw(moment, explain ? focus : null, boardInTables(line, focus));
    counters.draw(moment, { score: player.holds && questions.score });
    controls.draw();
    doom.textContent = show.wrongGuess ? narrateWrongGuess(trace, moment, wrong) : "";
    sentence.setAttribute("aria-live", player.playing ? "off" : "polite");
    if (line) {
      sentence.textContent = narrateLine(trace, lines, player.step, moment);
      stack.drawCalls(lines, line);
      const returning = line.event === "return";
      code.draw(line.site, { returnSite: returning ? lines.calls[line.call].callerSite : -1 });
    } else {
      sentence.textContent = narrateMove(trace, moment);
      stack.drawChoices(moment.choices, wrong);
      const upcoming = trace.length ? trace.move(0) : null;
      code.draw((moment.move ?? upcoming)?.site, { marked: Boolean(moment.move) });
    }
    tree.draw(moment, wrong);
  }

  const pane = (kind, ...children) => html("div", { class: `se-pane ${kind}` }, ...children);
  frame.append(
    html(
      "div",
      { class: "se-app se-stepper" },
      html("header", {}, html("b", {}, run.title), counters.element),
      html("p", { class: "se-note" }, run.note),
      html(
        "div",
        { class: "se-panes" },
        pane("se-board-pane", board.element, why.element),
        pane("se-code-pane", code.element, stack.element),
        pane("se-tree-pane", html("h4", {}, "Search tree", ...tree.tools), tree.element, doom),
      ),
      html("div", { class: "se-talk" }, sentence, questions.element),
      controls.element,
    ),
  );
  el.append(frame);
  controls.reset();
  draw();
  setPredict(predict);
  // The code's scroll and the icicle both depend on a size that is known only once shown.
  const resizes = new ResizeObserver(() => requestAnimationFrame(draw));
  resizes.observe(frame);

  return () => {
    player.close();
    resizes.disconnect();
  };
}
