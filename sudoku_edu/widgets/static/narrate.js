// One plain sentence on what just happened.

import { listed, plural } from "./dom.js";
import { digitText } from "./rules.js";

const ENDINGS = {
  solved: "Solved.",
  "no solution": "Nothing is left to try: there is no solution.",
  "out of budget": "The search was stopped here.",
  "wrong answer": "The solver stops here, with a wrong answer.",
};

export function narrateMove(trace, moment) {
  const { run } = trace;
  const blanks = run.clues.filter((digit) => !digit).length;
  let sentence = `The puzzle as given, with ${plural(blanks, "blank")} to fill.`;
  if (moment.move) sentence = (moment.move.digit ? placed : undone)(trace, moment);
  if (moment.moves === run.moves) return `${sentence} ${ENDINGS[run.status]}`;
  if (moment.solved && moment.move.digit)
    return `${sentence} The board is solved, but the solver goes on.`;
  if (moment.moves === trace.length) return `${sentence} The recording ends here.`;
  return sentence;
}

function placed({ rules }, { board, choice, deadEnd, obstacle }) {
  const { cell, digit, fitting, tried, unit, places } = choice;
  const what = `${digitText(digit)} in ${rules.name(cell)}`;
  const blocker = rules.blocker(board, cell, digit);
  if (digit > rules.size) return `Put ${what}, which is not a digit from 1 to ${rules.size}.`;
  if (blocker !== undefined) return `Put ${what}, although ${rules.name(blocker)} holds ${digit}.`;

  let why = `where ${listed(fitting)} fit`;
  if (unit)
    why = `${places === 1 ? "its only place" : `one of its ${places} places`} in ${unit.name}`;
  else if (fitting.length === 1) why = "the only digit that fits";
  else if (tried.length) why = `after ${listed(tried.map(digitText))} failed`;
  if (!deadEnd) return `Put ${what}, ${why}.`;
  if (!obstacle) return `Put ${what}, ${why}: a dead end.`;
  const stuck = obstacle.unit
    ? `${obstacle.digit} has no place in ${obstacle.unit.name}`
    : `nothing fits in ${rules.name(obstacle.cell)}`;
  return `Put ${what}, ${why}, but now ${stuck}: a dead end.`;
}

function undone(trace, { move, node, choice, solved }) {
  const name = trace.rules.name(move.cell);
  if (node < 0) return `Erased the clue ${move.old} in ${name}.`;
  if (solved) return `Undid ${move.old} in ${name}, although the board was solved.`;
  const under = trace.subtreeEnd[node] - node - 1;
  const why = under ? `after ${plural(under, "placement")} under it failed` : "a dead end";
  let next = "no digit is left to try there";
  if (choice.left.length) next = `${listed(choice.left)} can still be tried there`;
  return `Undid ${digitText(move.old)} in ${name}, ${why}; ${next}.`;
}

export function narrateLine(trace, lines, index, moment) {
  const { event, call, site, moves, value } = lines.steps[index];
  const before = lines.steps[index - 1];
  const { label, caller, callerSite } = lines.calls[call];
  const lineOf = (each) => lines.sites[each][1];
  let sentence = `Next is line ${lineOf(site)} of ${label}.`;
  if (event === "return") {
    const back =
      caller < 0 ? "" : `, to line ${lineOf(callerSite)} of ${lines.calls[caller].label}`;
    sentence = `${label} returns ${value}${back}.`;
  } else if (event === "resume") {
    sentence =
      `Back in ${label} with ${value}: it goes on from line ${lineOf(site)}, ` +
      "with its own variables as it left them.";
  } else if (before && before.call === caller) {
    sentence = `${lines.calls[caller].label} calls ${label}, and waits at line ${lineOf(callerSite)}.`;
  }
  const moved = before ? moves > before.moves : moves > 0;
  if (moved) sentence = `${narrateMove(trace, moment)} ${sentence}`;
  if (lines.cutShort && index === lines.steps.length - 1) {
    sentence += ` The recording ends here; pass start=${moves} to go on.`;
  }
  return sentence;
}

export function narrateWrongGuess(trace, moment, guess) {
  if (!guess) return "No guess on this path is known to be wrong.";
  const under = moment.placements - guess.node - 1;
  return (
    `⚠ ${digitText(guess.digit)} in ${trace.rules.name(guess.cell)} is the first wrong guess: ` +
    `it dooms the ${plural(under, "placement")} under it.`
  );
}
