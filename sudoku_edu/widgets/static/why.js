// Under the board: what is ruled out of the current cell, and how this solver finds out.

import { classes, html } from "./dom.js";

export function whyView({ rules, run }) {
  const element = html("div", { class: "se-why" });

  function draw({ board, choice }, focus) {
    if (focus === null) {
      element.replaceChildren(legend());
      return;
    }
    const blockers = rules.digits.map((digit) => rules.blocker(board, focus, digit));
    const tried = choice?.cell === focus ? [...choice.tried, choice.digit] : [];
    const digits = rules.digits.map((digit, i) => {
      const now = board[focus] === digit;
      const flags = { now, out: blockers[i] !== undefined, failed: !now && tried.includes(digit) };
      return html("td", { class: classes(flags) }, digit);
    });
    const reasons = rules.digits.map((digit, i) => {
      if (blockers[i] !== undefined) return html("td", {}, rules.name(blockers[i]));
      return html("td", {}, board[focus] !== digit && tried.includes(digit) ? "tried" : "");
    });
    const rows = [line(rules.name(focus), digits, "se-digits"), line("out by", reasons, "se-reasons")];
    if (run.style === "tables") rows.push(...tableRows(board, focus));
    if (run.style === "scan") rows.push(...scanRows(board, focus));
    element.replaceChildren(html("table", {}, ...rows));
  }

  /** The flags as bitset looks them up: before the cell's own digit sets any. */
  function tableRows(board, focus) {
    return rules.unitsOf[focus].map((unit, k) => {
      const flags = rules.digits.map((digit) => {
        const set = unit.cells.some((cell) => cell !== focus && board[cell] === digit);
        return html("td", { class: classes({ set }) }, set ? "T" : "F");
      });
      return line(`${["row", "col", "box"][k]}[${unit.index}]`, flags, "se-table-row");
    });
  }

  /** The 27 cells that recompute reads again on arriving here. */
  function scanRows(board, focus) {
    return rules.unitsOf[focus].map((unit, k) => {
      const read = unit.cells.map((cell) => html("td", {}, (cell !== focus && board[cell]) || "·"));
      return line(`↻ ${["row", "col", "box"][k]} ${unit.index + 1}`, read, "se-scan-row");
    });
  }

  return { element, draw };
}

function line(heading, cells, kind) {
  return html("tr", { class: kind }, html("th", {}, heading), ...cells);
}

function legend() {
  const key = (kind, sample, meaning) =>
    html("div", {}, html("span", { class: kind }, sample), meaning);
  return html(
    "div",
    { class: "se-legend" },
    key("clue", "1", "clue"),
    key("path", "2", "on the path"),
    key("path placed", "3", "just placed"),
    key("undone", html("s", {}, "3"), "just undone"),
    key("clue blocker", "4", "rules a digit out"),
    key("stuck", "✗", "nothing fits"),
  );
}
