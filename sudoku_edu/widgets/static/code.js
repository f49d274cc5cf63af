// The solver's source, with the current line marked.

import { classes, html } from "./dom.js";

export function codeView({ listings, sites }) {
  const element = html("div", { class: "se-code", "aria-label": "Source" });
  let shown = null;

  /** Show `site`. `returnSite` is where the current call is about to go back to. */
  function draw(site, { marked = true, returnSite = -1 } = {}) {
    const [index, line] = sites[site] ?? [0, 0];
    const listing = listings[index];
    if (listing !== shown) show(listing);
    const [returnIndex, returnLine] = sites[returnSite] ?? [];
    [...element.children].forEach((row, i) => {
      const here = listing?.firstLine + i;
      row.className = classes({
        current: marked && here === line,
        return: returnIndex === index && here === returnLine,
      });
    });
    reveal(element.children[line - listing?.firstLine]);
  }

  function show(listing) {
    shown = listing;
    const rows = (listing?.lines ?? []).map((tokens, i) =>
      html(
        "div",
        { "data-line": listing.firstLine + i },
        ...tokens.map(([kind, text]) => html("span", { class: kind }, text)),
      ),
    );
    element.replaceChildren(...(rows.length ? rows : [html("p", {}, "No source is available.")]));
  }

  // Not scrollIntoView, which would scroll the notebook too.
  function reveal(row) {
    if (!row) return;
    const [top, margin] = [row.offsetTop - element.scrollTop, row.offsetHeight];
    if (top < 0 || top + 2 * margin > element.clientHeight) {
      element.scrollTop = row.offsetTop - element.clientHeight * 0.55;
    }
  }

  return { element, draw };
}
