// A small search tree, as nodes and edges.

import { classes, plural, svg } from "./dom.js";
import { digitText } from "./rules.js";

const MAX_DEPTH = 16;
const MAX_LEAVES = 14;
const [LEFT, STEP_X, STEP_Y, RADIUS] = [44, 25, 28, 10];

export function fitsAsNodes(trace) {
  if (trace.maxDepth > MAX_DEPTH || trace.nodes > MAX_DEPTH * MAX_LEAVES) return false;
  const leaves = trace.subtreeEnd.subarray(0, trace.nodes).filter((end, node) => end === node + 1);
  return leaves.length <= MAX_LEAVES;
}

export function nodeTreeView(trace, goToMove) {
  const { rules, depths, subtreeEnd, undoneAt } = trace;
  const x = new Map();
  let leaves = 0;
  (function layOut(node) {
    const xs = [...trace.children(node)].map(layOut);
    x.set(node, xs.length ? (xs[0] + xs.at(-1)) / 2 : LEFT + STEP_X * leaves++);
    return x.get(node);
  })(-1);
  const y = (node) => RADIUS + STEP_Y * (depths[node] ?? 0);
  const [width, height] = [LEFT + STEP_X * leaves, STEP_Y * (trace.maxDepth + 1.3)];
  const element = svg("svg", {
    class: "se-nodes",
    viewBox: `0 0 ${Math.max(width, 150)} ${Math.max(height, 300)}`,
    preserveAspectRatio: "xMidYMin meet",
  });

  function draw(moment, wrong) {
    const [edges, nodes] = [[], []];
    const cellsAtDepth = new Map();
    const failed = (node) => undoneAt[node] > 0 && undoneAt[node] <= moment.moves;
    (function visit(parent) {
      for (const node of trace.children(parent)) {
        if (node >= moment.placements) return;
        const { cell, digit } = trace.placement(node);
        const [name, size] = [rules.name(cell), subtreeEnd[node] - node];
        const kind = classes({
          failed: failed(node),
          current: node === moment.node,
          wrong: node === wrong?.node,
        });
        const ends = { x1: x.get(parent), y1: y(parent), x2: x.get(node), y2: y(node) };
        const outcome = failed(node) ? `: failed, ${plural(size, "placement")}` : "";
        const group = svg(
          "g",
          {
            class: `se-node ${kind}`,
            transform: `translate(${x.get(node)} ${y(node)})`,
            onclick: () => goToMove(trace.madeAt[node]),
          },
          svg("title", {}, `${digitText(digit)} in ${name}${outcome}`),
          svg("circle", { r: RADIUS }),
          svg("text", {}, digitText(digit)),
        );
        if (failed(node) && size === 1)
          group.append(svg("text", { class: "se-cross", y: 18 }, "✗"));
        if (failed(node) && !failed(parent) && size > 1) {
          group.append(svg("text", { class: "se-size", x: -4, y: -17 }, `✗${size}`));
        }
        edges.push(svg("line", { class: kind, ...ends }));
        nodes.push(group);
        cellsAtDepth.set(y(node), name); // the latest, where branches differ
        visit(node);
      }
    })(-1);
    const names = [...cellsAtDepth].map(([top, name]) =>
      svg("text", { class: "se-level", x: 0, y: top }, name),
    );
    const root = svg("circle", { class: "se-root", cx: x.get(-1), cy: y(-1), r: 5 });
    root.addEventListener("click", () => goToMove(0));
    element.replaceChildren(...edges, root, ...nodes, ...names);
  }

  return { element, draw, tools: [] };
}
