// Predict mode: questions made from the trace, and the score.

import { button, html, listed } from "./dom.js";
import { digitText } from "./rules.js";

const FEWEST_CELLS_OFFERED = 5;

export function quiz(trace, onAnswer) {
  const element = html("div", { class: "se-quiz", role: "status" });
  const done = new Set(); // moves whose question was answered or passed over
  let [right, answered] = [0, 0];
  let open = null;

  return {
    element,
    /** The question that waits for an answer, if any. */
    get open() {
      return open;
    },
    get score() {
      return `${right} of ${answered}`;
    },
    /** Put the question for this moment, if it has a new one. */
    ask(moment) {
      open = done.has(moment.moves) ? null : questionAt(trace, moment);
      if (!open) return false;
      done.add(moment.moves);
      const options = open.options.map(([value, text]) => button(text, () => this.answer(value)));
      element.replaceChildren(html("b", {}, open.text), ...options);
      return true;
    },
    answer(value) {
      const question = open;
      const isRight = value === question.answer;
      answered += 1;
      right += isRight;
      onAnswer();
      const verdict = html(
        "b",
        { class: isRight ? "right" : "mistaken" },
        isRight ? "✓ Right." : "✗ No.",
      );
      element.replaceChildren(verdict, html("span", {}, question.explain(value)));
    },
    clear() {
      open = null;
      element.replaceChildren();
    },
  };
}

function questionAt(trace, moment) {
  if (moment.placements === trace.nodes) return null;
  const next = trace.placement(moment.placements);
  if (trace.madeAt[moment.placements] === moment.moves + 1)
    return digitQuestion(trace, moment, next);
  // Backtracks come first, so the cell returned to is the oldest that they empty.
  const undone = moment.choices.filter(
    ({ node }) =>
      trace.undoneAt[node] > 0 && trace.undoneAt[node] < trace.madeAt[moment.placements],
  );
  return moment.deadEnd && undone.length ? returnQuestion(trace, moment, undone, next) : null;
}

function digitQuestion({ rules }, { board, choice, move }, { cell, digit }) {
  if (digit > rules.size) return null;
  const name = rules.name(cell);
  const tried = move && !move.digit && choice?.cell === cell ? [...choice.tried, choice.digit] : [];
  const untried = rules.candidates(board, cell).filter((d) => !tried.includes(d));
  const reason =
    digit === untried[0] ? `, the lowest ${tried.length ? "untried " : ""}digit that fits` : "";
  return {
    kind: "digit",
    cell,
    text: `Which digit goes in ${name} next?`,
    options: rules.digits.map((d) => [d, String(d)]),
    answer: digit,
    explain(guess) {
      const truth = `The solver puts ${digit} in ${name}${reason}.`;
      const blocker = rules.blocker(board, cell, guess);
      if (guess === digit) return truth;
      if (blocker !== undefined) return `${rules.name(blocker)} already holds ${guess}. ${truth}`;
      if (tried.includes(guess)) return `${guess} was tried there, and failed. ${truth}`;
      return `${guess} fits, but does not come first. ${truth}`;
    },
  };
}

function returnQuestion({ rules }, { choices }, undone, next) {
  const [target, ...passed] = undone;
  const name = rules.name(target.cell);
  const offered = choices.slice(-Math.max(FEWEST_CELLS_OFFERED, undone.length + 2));
  const then = `${digitText(next.digit)} in ${rules.name(next.cell)}`;
  return {
    kind: "cell",
    text: "Which cell does the search go back to, to try something new?",
    options: offered.map(({ cell }) => [cell, rules.name(cell)]),
    answer: target.cell,
    explain(guess) {
      const names = passed.map(({ cell }) => rules.name(cell)).reverse();
      const through = names.length > 4 ? `${names.length} cells` : listed(names);
      const truth = names.length
        ? `The search undoes ${through}, with nothing left to try, returns to ${name} and tries ${then}.`
        : `The search undoes only ${name}, and tries ${then}.`;
      if (guess === target.cell) return truth;
      if (passed.some(({ cell }) => cell === guess))
        return `${rules.name(guess)} is used up. ${truth}`;
      if (choices.some(({ cell }) => cell === guess)) return `That is too far back. ${truth}`;
      return `${rules.name(guess)} is not an open choice. ${truth}`;
    },
  };
}
