// Draw a value in the shape that suits it, with what has changed since `before` marked.
// What is new has a solid ground, and what has just gone is struck through.

import { classes, html, number } from "./dom.js";
import { boxText, collection, differs, isSet, keyMaker, repr, sorted } from "./values.js";

const [MOST_BOXES, MOST_ROWS, MOST_COLUMNS, MOST_OBJECTS] = [100, 30, 12, 12];
const BLANKS = [0, false, null, "", " ", ".", "0", "_", "-", -1];

/** `first` is the value as the search began, and `cursor` a [row, column] to outline in a grid. */
export function shapeOf(value, { before, first, cursor, shared, drawn = new Set() }) {
  const [now, old] = [rowsOrItems(value), rowsOrItems(before)];
  if (!now) return box(repr(value, 60), { "se-scalar": true, changed: differs(value, before) });
  const was = old?.kind === now.kind ? old : { items: [], skipped: 0 };
  if (now.kind === "object") return fields(value, was, { shared, drawn });
  if (!now.items.length && !was.items.length) {
    return html(
      "span",
      { class: "se-empty" },
      now.skipped ? `${number(now.skipped)} items` : "empty",
    );
  }
  if (isSet(now)) return members(now, was);
  const inner = (now.items.length ? now : was).items.map((item) =>
    now.kind === "dict" ? item[1] : item,
  );
  const parts = inner.map(collection);
  const areDomains = parts.every(
    (part) => part && (isSet(part) || (now.kind === "dict" && part.kind === "list")),
  );
  if (areDomains && !now.name?.match(/^[A-Z]/)) return domains(now, was, collection(first));
  if (now.kind !== "dict" && now.items.length && isGrid(inner))
    return grid(now, was, cursor, shared);
  return boxes(now, was, shared);
}

/** The results so far. Only the newest are drawn. */
export function resultsShape(value, { before, shared }) {
  const [now, old] = [collection(value), collection(before)];
  if (!now?.items.length || now.kind === "dict") return shapeOf(value, { before, shared });
  const [total, had] = [now, old ?? now].map((each) => each.skipped + each.items.length);
  const keyOf = keyMaker();
  const known = new Set(isSet(now) ? (old ?? now).items.map(keyOf) : []);
  const letters = Math.max(...now.items.slice(-16).map((item) => repr(item, 90).length));
  const shown = now.items.slice(letters > 30 ? -2 : letters > 14 ? -8 : -16);
  const items = shown.map((item, i) => {
    const isNew = isSet(now)
      ? total > had && !known.has(keyOf(item))
      : total - shown.length + i >= had;
    return box(repr(item, 90), { changed: isNew, alias: shared.has(item) });
  });
  return html("div", { class: "se-boxes se-results" }, ...earlier(total - shown.length), ...items);
}

/** An object: its plain fields in a row, and the others under it, as far as there is room. */
function fields(value, was, context) {
  const { name, items } = collection(value);
  if (context.drawn.has(value) || context.drawn.size >= MOST_OBJECTS)
    return box(`${repr(value, 40, false)} …`, { "se-scalar": true });
  context.drawn.add(value);
  const old = new Map(was.items.length ? was.items : items);
  // In a tree of objects, the links that lead nowhere would take most of the room.
  const isIdle = ([key, each]) => context.drawn.size > 1 && each === null && !old.get(key);
  const plain = items
    .filter((field) => !collection(field[1]) && !isIdle(field))
    .flatMap(([key, each]) => [
      html("small", {}, key),
      box(repr(each, 24), { changed: differs(each, old.get(key)) }),
    ]);
  const inner = items
    .filter(([, each]) => collection(each))
    .map(([key, each]) => {
      const shape = shapeOf(each, { ...context, before: old.get(key) });
      return html("div", { class: "se-field" }, html("small", {}, key), shape);
    });
  const heading = html("div", { class: "se-boxes" }, html("i", {}, name), ...plain);
  return html("div", { class: "se-object" }, heading, ...inner);
}

/** A board that is kept as 81 cells in a row is cut into its nine rows. */
function rowsOrItems(value) {
  const found = collection(value);
  const isRow = found && !isSet(found) && found.kind !== "object";
  const cells = typeof value === "string" ? [...value] : isRow && found.items;
  if (cells?.length !== 81 || found?.skipped) return found;
  const flat = found?.kind === "dict" ? cells.map(([, each]) => each) : cells;
  const row = (_, r) => ({ kind: "list", items: flat.slice(9 * r, 9 * r + 9) });
  return { kind: "list", items: Array.from({ length: 9 }, row), skipped: 0, isFolded: true };
}

function box(text, flags, caption) {
  const element = html("span", { class: `se-box ${classes(flags)}` }, text);
  if (caption === undefined) return element;
  return html("span", { class: "se-item" }, element, html("small", {}, caption));
}

function earlier(count) {
  return count > 0 ? [html("span", { class: "se-empty" }, `${number(count)} more…`)] : [];
}

/** By the text of each key or index: the item there. */
function keyed({ kind, items, skipped }) {
  return new Map(
    items.map((item, i) =>
      kind === "dict" ? [boxText(item[0]), item[1]] : [`${skipped + i}`, item],
    ),
  );
}

/**
 * What was at each of `now`'s keys, and the [key, item] pairs that have gone. A list that has
 * changed its length is matched by its items, so that `items[1:]` has lost the first.
 */
function matched(now, was) {
  const [items, old] = [keyed(now), keyed(was)];
  if (now.kind === "dict" || now.skipped || was.skipped || items.size === old.size) {
    // Of a value that was cut short, an item may be missing only because it was not kept.
    const isGone = ([key]) => !items.has(key) && (!now.skipped || Number(key) >= now.skipped);
    return [old, [...old].filter(isGone)];
  }
  const keyOf = keyMaker();
  const [a, b] = [now, was].map((each) => each.items.map(keyOf));
  const kept = new Map();
  for (const [i, j] of commonItems(a, b)) {
    kept.set(`${i}`, was.items[j]);
    old.delete(`${j}`);
  }
  return [kept, [...old]];
}

/** The pairs of indexes of a longest common subsequence. */
function commonItems(a, b) {
  const lengths = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      lengths[i][j] =
        a[i] === b[j] ? lengths[i + 1][j + 1] + 1 : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
    }
  }
  const pairs = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) pairs.push([i++, j++]);
    else if (lengths[i + 1][j] > lengths[i][j + 1]) i++;
    else j++;
  }
  return pairs;
}

/** A list with its indexes, or a dict with its keys. What has gone stands where it was. */
function boxes(now, was, shared) {
  const [old, gone] = matched(now, was);
  const shown = [...keyed(now)].slice(-MOST_BOXES).map(([key, item]) => {
    const changed = !old.has(key) || differs(item, old.get(key));
    return box(boxText(item), { changed, on: item === true, alias: shared.has(item) }, key);
  });
  const hidden = now.skipped + now.items.length - shown.length;
  for (const [key, item] of gone.slice(0, MOST_BOXES)) {
    const [place, caption] = now.kind === "dict" ? [shown.length, key] : [key - hidden, "\xa0"];
    if (place >= 0) shown.splice(place, 0, box(boxText(item), { gone: true }, caption));
  }
  return html("div", { class: "se-boxes" }, ...earlier(hidden), ...shown);
}

/** The members of a set, now or just before, in `order` if there is one. */
function memberBoxes(now, was, order) {
  const keyOf = keyMaker();
  const [held, old] = [now, was].map(({ items }) => new Set(items.map(keyOf)));
  const isWhole = !now.skipped && !was.skipped;
  return (
    order ?? distinct([...now.items, ...(isWhole ? was.items : [])]).slice(0, MOST_BOXES)
  ).map((item) => {
    const key = keyOf(item);
    const [isIn, wasIn] = [held.has(key), old.has(key)];
    const flags = {
      changed: isWhole && isIn && !wasIn,
      gone: wasIn && !isIn,
      absent: !isIn && !wasIn,
    };
    return box(flags.absent ? "·" : boxText(item), flags);
  });
}

function distinct(items) {
  const keyOf = keyMaker();
  return sorted([...new Map(items.map((item) => [keyOf(item), item])).values()]);
}

function members(now, was) {
  const hidden = now.skipped + now.items.length - Math.min(now.items.length, MOST_BOXES);
  return html("div", { class: "se-boxes se-set" }, ...memberBoxes(now, was), ...earlier(hidden));
}

/** A dict or a list of sets, as a table with a column for each member while those are few. */
function domains(now, was, first) {
  const [rows, old] = [keyed(now), now.kind === "dict" ? keyed(was) : matched(now, was)[0]].map(
    (each) => new Map([...each].map(([key, set]) => [key, collection(set)])),
  );
  const nothing = { items: [], skipped: 0 };
  const sets = [
    ...rows.values(),
    ...old.values(),
    ...[...keyed(first ?? nothing).values()].map(collection),
  ];
  const columns = distinct(sets.flatMap((set) => set?.items ?? []));
  const keys = [...new Set([...rows.keys(), ...(now.skipped ? [] : old.keys())])];
  const lines = keys.slice(0, MOST_ROWS).map((key) => {
    const [set, before] = [rows.get(key) ?? nothing, old.get(key) ?? nothing];
    // A list has an order of its own, and may repeat itself.
    const cells =
      set.kind === "list"
        ? [boxes(set, before, new Map())]
        : memberBoxes(set, before, columns.length <= MOST_COLUMNS ? columns : null);
    const kind = classes({ emptied: rows.has(key) && !set.items.length && before.items.length });
    return html(
      "tr",
      { class: kind },
      html("th", {}, key),
      ...cells.map((cell) => html("td", {}, cell)),
    );
  });
  const hidden = now.skipped + keys.length - lines.length;
  return html("div", {}, html("table", { class: "se-domains" }, ...lines), ...earlier(hidden));
}

function cellsOf(row) {
  return typeof row === "string" ? [...row] : collection(row)?.items;
}

function isGrid(rows) {
  if (rows.every((row) => typeof row === "string")) {
    // Words are strings too. A board's rows are of one length, and have marks among their letters.
    return (
      rows.length > 1 &&
      rows.every((row) => row.length === rows[0].length && row.length > 2) &&
      rows.some((row) => /[^\p{L}\d]|^\d{9}$/u.test(row))
    );
  }
  const kinds = rows.map((row) => collection(row)?.kind);
  const isSquare = rows.length > 3 && rows.every((row) => cellsOf(row)?.length === rows.length);
  return kinds.every((kind) => kind === "list" || (kind === "tuple" && isSquare));
}

function grid(now, was, cursor, shared) {
  const rows = now.items.slice(0, MOST_ROWS);
  const [old] = matched(now, was);
  const lines = rows.map((row, r) => {
    const before = cellsOf(old.get(`${now.skipped + r}`)) ?? [];
    const cells = cellsOf(row)
      .slice(0, MOST_ROWS)
      .map((item, c) => {
        const set = collection(item);
        const text =
          set && isSet(set)
            ? sorted(set.items)
                .map((each) => boxText(each))
                .join("")
            : boxText(item, 12);
        const changed = c >= before.length || differs(item, before[c]);
        const blank = BLANKS.includes(item);
        const flags = {
          changed: changed && !blank,
          cleared: changed && blank && c < before.length,
          blank,
          on: item === true,
          long: text.length > 3,
          cursor: cursor?.[0] === r && cursor[1] === c,
        };
        return html(
          "td",
          { class: classes(flags) },
          flags.cleared ? html("s", {}, boxText(before[c], 12)) : text,
        );
      });
    if (cellsOf(row).length > MOST_ROWS) cells.push(html("td", { class: "blank" }, "…"));
    const heading = html("th", {}, now.isFolded ? "" : now.skipped + r);
    return html("tr", { class: classes({ alias: shared.has(row) }) }, heading, ...cells);
  });
  const nine = rows.length === 9 && rows.every((row) => cellsOf(row).length === 9);
  const table = html("table", { class: classes({ "se-grid": true, nine }) }, ...lines);
  return html(
    "div",
    {},
    ...earlier(now.skipped),
    table,
    ...earlier(now.items.length - rows.length),
  );
}
