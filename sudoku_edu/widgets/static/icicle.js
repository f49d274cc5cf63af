// A big search tree, as an icicle: placements run left to right and depth runs down.
// A node is a bar as wide as its subtree.

import { button, html, number, plural, showItems } from "./dom.js";
import { digitText } from "./rules.js";

// These read on a light and on a dark page, so a change of theme needs no redraw.
const [FAILED, PATH, WRONG] = ["#9aa0a6", "#2585d0", "#e0601a"];
const BLOCK = 128; // nodes; the outline takes a whole block in one look
const FEWEST_NODES = 16;
const NARROWEST_BAR = 5; // pixels; narrower nodes show only in the outline
const NARROWEST_LABEL = 20;
const SHORT_NUMBERS = new Intl.NumberFormat("en-US", { notation: "compact" });

export function icicleView(trace, goToMove) {
  const { depths, subtreeEnd } = trace;
  const canvas = html("canvas", { onclick: jump, onmousemove: describe, onwheel: wheel });
  const labels = html("div", { class: "se-icicle-labels" });
  const range = html("div", { class: "se-icicle-range" });
  const element = html("div", { class: "se-icicle" }, html("div", {}, canvas, labels), range);
  const blocks = depthRanges(depths.subarray(0, trace.nodes));
  let zoomed = false;
  let view = { start: 0, span: FEWEST_NODES, top: 1, levels: 1 };
  let latest = null;

  function draw(moment, wrong) {
    const moved = latest?.[0].placements !== moment.placements;
    latest = [moment, wrong];
    const now = moment.placements;
    if (!zoomed) {
      // Widening in jumps keeps the picture still for long stretches while the tree grows.
      let span = FEWEST_NODES;
      while (span < now) span = Math.ceil(span * 1.3);
      view = { start: 0, span: Math.min(span, trace.nodes) };
    } else if (moved && (now <= view.start || now > view.start + view.span)) {
      view.start = within(now - view.span / 2, view.span);
    }
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (width && height) paint(width, height, moment, wrong);
    const end = Math.min(view.start + view.span, trace.nodes);
    range.textContent =
      `→ placements ${number(view.start + 1)}–${number(end)}\n` +
      `↓ depth ${view.top}–${view.top + view.levels - 1}`;
  }

  function paint(width, height, moment, wrong) {
    const end = Math.min(moment.placements, view.start + view.span);
    const { deepest, least, most } = outline(width, end);
    view.top = zoomed ? Math.max(1, Math.min(least, most) - 1) : 1;
    view.levels = Math.max(zoomed ? most - view.top + 1 : trace.maxDepth, 8);
    const rowHeight = height / view.levels;
    const x = (node) => Math.max(0, ((Math.min(node, end) - view.start) * width) / view.span);
    const y = (depth) => (depth - view.top) * rowHeight;

    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down)
      [canvas.width, canvas.height] = [across, down];
    const pen = canvas.getContext("2d");
    pen.setTransform(across / width, 0, 0, down / height, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = FAILED;
    deepest.forEach((depth, column) => depth && pen.fillRect(column, 0, 1, y(depth + 1)));

    const texts = [];
    const label = (kind, text, left, right, top) => {
      const style = `left:${left}px;width:${right - left}px;top:${top}px;height:${rowHeight}px`;
      texts.push([kind, style, text]);
    };
    const letterWidth = 0.55 * parseFloat(getComputedStyle(labels).fontSize);
    const path = new Set(moment.path);
    (function visit(parent) {
      for (const node of trace.children(parent)) {
        if (node >= end) return;
        const [left, right, top] = [x(node), x(subtreeEnd[node]), y(depths[node])];
        if (subtreeEnd[node] <= view.start) continue;
        if (path.has(node)) {
          pen.fillStyle = node === wrong?.node ? WRONG : PATH;
          const wide = Math.max(right - left, 3);
          pen.fillRect(right - wide, top, wide, rowHeight);
        } else if (right - left < NARROWEST_BAR) {
          continue;
        }
        if (right - left >= NARROWEST_BAR) {
          pen.clearRect(left, top + rowHeight - 0.7, right - left, 0.7);
          pen.clearRect(left, top, 0.7, rowHeight);
        }
        if (right - left > NARROWEST_LABEL && top >= 0) {
          const failedHere = !path.has(node) && (parent < 0 || path.has(parent));
          const size = `✗${SHORT_NUMBERS.format(subtreeEnd[node] - node)}`;
          const roomFor = (text) => right - left > text.length * letterWidth;
          if (failedHere && roomFor(size)) label("se-size", size, left, right, Math.max(top, 8));
          else if (rowHeight >= 12 && roomFor(nameOf(node)))
            label("", nameOf(node), left, right, top);
        }
        visit(node);
      }
    })(-1);
    showItems(labels, texts, ([kind, style, text]) =>
      html("span", { class: kind, style }, html("span", {}, text)),
    );
  }

  /** The greatest depth in each column of pixels, and the range of depths in view. */
  function outline(width, end) {
    const deepest = new Uint8Array(width);
    let [least, most] = [255, 1];
    for (let column = 0; column < width; column++) {
      const first = view.start + Math.floor((column * view.span) / width);
      const next = view.start + Math.floor(((column + 1) * view.span) / width);
      const last = Math.min(end, Math.max(next, first + 1));
      let deep = 0;
      for (let node = first; node < last;) {
        const block = node % BLOCK === 0 && node + BLOCK <= last ? blocks[node / BLOCK] : null;
        deep = Math.max(deep, block?.most ?? depths[node]);
        least = Math.min(least, block?.least ?? depths[node]);
        node += block ? BLOCK : 1;
      }
      deepest[column] = deep;
      most = Math.max(most, deep);
    }
    return { deepest, least, most };
  }

  function nameOf(node) {
    const { cell, digit } = trace.placement(node);
    return `${trace.rules.name(cell)}=${digitText(digit)}`;
  }

  function pointedAt(event) {
    return view.start + (event.offsetX / canvas.clientWidth) * view.span;
  }

  /** The node under the pointer, or the deepest above it; -1 if none is there yet. */
  function nodeAt(event) {
    const target = Math.floor(pointedAt(event));
    const depth = view.top + Math.floor((event.offsetY / canvas.clientHeight) * view.levels);
    let node = -1;
    while (target < latest[0].placements && node < target && (depths[node] ?? 0) < depth) {
      node = [...trace.children(node)].find((child) => subtreeEnd[child] > target);
    }
    return node;
  }

  function jump(event) {
    const node = nodeAt(event);
    if (node >= 0) goToMove(trace.madeAt[node]);
  }

  function describe(event) {
    const node = nodeAt(event);
    const size = Math.min(subtreeEnd[node], latest[0].placements) - node;
    canvas.title = node < 0 ? "" : `${nameOf(node)}: ${plural(size, "placement")}`;
  }

  function wheel(event) {
    if (!event.ctrlKey) return; // a plain wheel scrolls the page; a pinch sets ctrlKey
    event.preventDefault();
    zoom(event.deltaY < 0 ? 0.8 : 1.25, pointedAt(event));
  }

  function zoom(factor, centre = latest[0].placements) {
    const span = Math.min(trace.nodes, Math.max(FEWEST_NODES, Math.round(view.span * factor)));
    const start = within(centre - ((centre - view.start) * span) / view.span, span);
    view = { ...view, start, span };
    zoomed = factor < 1 || span < trace.nodes;
    draw(...latest);
  }

  function within(start, span) {
    return Math.round(Math.max(0, Math.min(start, trace.nodes - span)));
  }

  const tools = [
    button("+", () => zoom(0.25), "Zoom in (or Ctrl and the wheel)"),
    button("−", () => zoom(4), "Zoom out"),
    button("All", () => zoom(trace.nodes), "Show all of the tree so far"),
  ];
  return { element, draw, tools };
}

function depthRanges(depths) {
  return Array.from({ length: Math.floor(depths.length / BLOCK) }, (_, block) => {
    let [least, most] = [255, 0];
    for (let node = block * BLOCK; node < (block + 1) * BLOCK; node++) {
      least = Math.min(least, depths[node]);
      most = Math.max(most, depths[node]);
    }
    return { least, most };
  });
}
