// The counters so far.

import { html, number } from "./dom.js";

export function countersView(names) {
  const values = names.map((name) => html("b", { "data-counter": name }));
  const items = names.map((name, i) => html("span", {}, `${name} `, values[i]));

  function draw(state, more = {}) {
    const counters = {
      placements: number(state.placements),
      backtracks: number(state.moves - state.placements),
      "dead ends": number(state.deadEnds),
      depth: number(state.path.length),
      work: number(state.work),
      ...more,
    };
    names.forEach((name, i) => {
      values[i].textContent = counters[name] ?? "";
      items[i].hidden = !counters[name];
    });
  }

  return { element: html("div", { class: "se-counters" }, ...items), draw };
}
