// Words for a search that is stepped by its calls: what just happened.

import { listed, number, plural } from "./dom.js";
import { countUpTo } from "./tree.js";
import { collection, differs, repr } from "./values.js";

/** `call` has the variables now, and `began` as the same call found them. */
export function narrateCall(run, tree, moment) {
  const { step, node, began, entering } = moment;
  const halt = run.halt?.step === step ? halted(run) : "";
  if (!tree.length) return halt || "No call was recorded.";
  if (!step) return `${run.title} is about to begin. A step is a call or a return.`;
  const label = tree.label(node);
  let name = signature(began, run.variables);
  if (!name || name.endsWith("(…)")) {
    name = !name || isCall(label, began) ? label : entering ? name : `${name} for ${label}`;
  }
  const sentences = entering
    ? [called(tree, moment, name)]
    : [left(tree, moment, name), leftChanged(moment, run.variables.results)];
  const last = step === tree.length ? finale(run, tree) : "";
  return [...sentences, halt || last].filter(Boolean).join(" ");
}

/** Whether a label reads as a call, and not as a choice. */
export function isCall(label, { name }) {
  return label.startsWith(`${name}(`);
}

/** Such as "search(row=2)": the arguments that differ from call to call. */
export function signature(call, { constant, rebound }) {
  if (!call) return null;
  const pairs = call.arguments
    .filter((name) => !constant.includes(name))
    .filter((name) => rebound.includes(name) || !collection(call.values.get(name)))
    .map((name) => `${name}=${repr(call.values.get(name), 30, false)}`)
    .slice(0, 4);
  if (pairs.length < call.arguments.length) pairs.push("…");
  return `${call.name}(${pairs.join(", ")})`;
}

function called(tree, { node, step, solutions, began }, name) {
  const parent = tree.parents[node];
  if (tree.isHit(node)) return `The cache has ${name} already, so no call is made.`;
  if (parent < 0) return `Called ${name}.`;
  const isNews = parent === node - 1 && tree.isSolution(parent, step);
  const news = isNews ? `That call found ${finds(tree, parent, solutions)}. ` : "";
  const label = tree.label(node);
  const choice = label.replace(/^(\w+)=(\w+)$/, "$2 for $1"); // "1=3" would read as an equation
  return `${news}${!began || isCall(label, began) ? "Called" : `Chose ${choice}, and called`} ${name}.`;
}

function left(tree, { node, solutions }, name) {
  const { value, raised, dropped } = tree.ending(node);
  if (dropped) return `The generator for ${tree.label(node)} is left unfinished.`;
  if (tree.isHit(node)) return `${name} is remembered: the cache gives ${value}.`;
  const isLeaf = tree.size(node) === 1;
  const leaves = `${raised ? "raises" : "returns"} ${value}`;
  if (isLeaf && tree.isSolution(node))
    return `${name} finds ${finds(tree, node, solutions)}, and ${leaves}.`;
  if (raised) return isLeaf ? `${name} ${leaves}.` : `${value} ends ${name}.`;
  if (isLeaf)
    return `${name} ${leaves} without calling further${tree.hasFailed(node) ? ": a dead end" : ""}.`;
  const [hits, found] = [tree.hitsIn(node), tree.solutionsIn(node)];
  const calls = tree.size(node) - 1 - hits;
  const under = [calls && plural(calls, "call"), hits && plural(hits, "hit")].filter(Boolean);
  const outcome = found ? plural(found, "solution") : "no solution";
  return `${name} ${leaves}, after ${listed(under)} under it${tree.knowsSolutions ? ` and ${outcome}` : ""}.`;
}

/** A memo is meant to be left changed and a path is not. We cannot tell which, so we only say it. */
function leftChanged({ call, began }, results) {
  if (!call || !began || call.isStale) return "";
  const both = (name) => [began, call].map(({ values }) => values.get(name));
  const names = [...began.values.keys()].filter(
    (name) => name !== results && differs(...both(name)),
  );
  if (!names.length) return "";
  const [then, now] = both(names[0]).map((value) => repr(value, 36));
  return names.length > 1 || `${then}${now}`.includes("…")
    ? `It has changed ${listed(names)}.`
    : `It has changed ${names[0]} from ${then} to ${now}.`;
}

/** "solution 3", for a call whose own are the newest `solutions`. */
function finds({ solutions: all }, node, solutions) {
  const first = countUpTo(all, node - 1) + 1;
  return first < solutions
    ? `solutions ${number(first)} to ${number(solutions)}`
    : `solution ${number(first)}`;
}

function halted({ status, halt: { line, call, locals } }) {
  const what = { error: "The error came", interrupted: "It was interrupted" }[status];
  const values = call.includes(locals) ? "" : `, with ${locals}`;
  return `${what ?? "It was stopped"} at line ${line} of ${call}${values}.`;
}

function finale({ status }, tree) {
  if (status === "error") return "The search ends here, with an error.";
  if (status !== "finished") return "The search was stopped here.";
  const found = tree.knowsSolutions ? `, with ${plural(tree.solutions.length, "solution")}` : "";
  return `Finished${found}.`;
}
