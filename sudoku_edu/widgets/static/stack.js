// The stack, newest first: of open choices, or of real calls.

import { classes, html, plural, showItems } from "./dom.js";
import { digitText } from "./rules.js";

export function stackView({ rules }, byLine) {
  const list = html("ol", { class: byLine ? "se-calls" : "se-choices" });
  const heading = html("h4", {}, "Open choices, newest first (left to try)");
  const element = html("div", { class: "se-stack" }, heading, list);

  function drawChoices(choices, wrong) {
    const items = choices.map((choice) => {
      const { cell, digit, left, unit, places } = choice;
      let rest = left.join(" ") || "none";
      if (unit) rest = places === 1 ? "forced" : unit.name;
      const kind = classes({ open: left.length, wrong: choice === wrong });
      return [kind, `${rules.name(cell)}=${digitText(digit)}`, ` (${rest})`];
    });
    showItems(list, items.reverse(), ([kind, choice, rest]) =>
      html("li", { class: kind }, html("b", {}, choice), rest),
    );
  }

  function drawCalls({ calls, sites }, step) {
    const items = [];
    let { call, site, locals } = step;
    while (call >= 0) {
      const { label, caller, callerSite, callerLocals } = calls[call];
      // The label shows the arguments already, unless they have changed since.
      const given = label.slice(label.indexOf("(") + 1, -1);
      const rest = `${locals}, `.startsWith(`${given}, `) ? locals.slice(given.length + 2) : locals;
      items.push([label, ` line ${sites[site][1]} `, rest]);
      [call, site, locals] = [caller, callerSite, callerLocals];
    }
    heading.textContent = `Call stack: ${plural(items.length, "call")}, newest first`;
    showItems(list, items, ([label, where, rest]) =>
      html("li", {}, html("b", {}, label), where, html("i", {}, rest)),
    );
  }

  return { element, drawChoices, drawCalls };
}
