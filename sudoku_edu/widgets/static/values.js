// Python values from a snapshot: what they hold, how Python writes them, and which are one object.

import { number } from "./dom.js";

const BRACKETS = { list: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}" };
const ESCAPES = { "\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const [ESCAPED_IN_STR, ESCAPED_IN_BYTES] = [/(?! )[\\'\p{C}\p{Z}]/gu, /[\\']|[^ -~]/g];

/**
 * {kind, items, skipped, name} for a collection, an object with fields, or the end of a value that
 * was too long to keep; otherwise null. A dict's items are pairs, and so are an object's.
 */
export function collection(value) {
  if (value?.kind === "other") {
    const inner = collection(value.value);
    return inner && { ...inner, name: value.name, ...(value.hasFields && { kind: "object" }) };
  }
  if (!isCut(value))
    return value?.items
      ? { kind: value.kind, items: value.items, skipped: value.skipped ?? 0 }
      : null;
  const [, name, length, { kind, items }] = value.items;
  if (length === null || !items) return null;
  return { kind: /set$/.test(name) ? "set" : kind, items, skipped: length - items.length };
}

/** Whether this is CUT or UNSET, as watching/ calls them. */
export function isMark(value, word) {
  return value?.bytes?.length === word.length + 1 && latin(value.bytes) === `\0${word}`;
}

function isCut(value) {
  return value?.kind === "tuple" && value.items.length === 4 && isMark(value.items[0], "cut");
}

function latin(bytes) {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

export function isSet({ kind }) {
  return kind === "set" || kind === "frozenset";
}

/**
 * As `repr` would write it, but with sets in order, and shortened by its items to about `room`
 * letters. Unless `nested`, an object shows only those of its fields that hold a number or a string.
 */
export function repr(value, room = 400, nested = true, within = []) {
  const found = collection(value);
  if (!found) return clip(scalarRepr(value), Math.max(room, 12));
  if (within.includes(value) || within.length > 60) return "…";
  const { kind, name, skipped } = found;
  if (!found.items.length && !skipped && isSet(found)) return "set()";
  const write = (each) => repr(each, room - 4, nested, [...within, value]);
  const plain = kind === "object" && !nested && found.items.filter(([, v]) => isScalar(v));
  const items = plain.length ? plain : isSet(found) ? sorted(found.items) : found.items;
  const parts = skipped ? [`… ${number(skipped)} more`] : [];
  for (const [i, item] of items.entries()) {
    if (room < 4 && !(i === items.length - 1 && isScalar(item))) {
      parts.push(i ? `… ${number(items.length - i)} more` : "…");
      break;
    }
    if (kind === "object") parts.push(`${item[0]}=${write(item[1])}`);
    else parts.push(kind === "dict" ? item.map(write).join(": ") : write(item));
    room -= parts.at(-1).length + 2;
  }
  if (kind === "object") return `${name}(${parts.join(", ")})`;
  const [open, close] = BRACKETS[kind];
  return `${open}${parts.join(", ")}${kind === "tuple" && items.length === 1 ? "," : ""}${close}`;
}

/** Each pair is compared only once, since objects may lead back to themselves. */
export function differs(value, before, compared = new Map()) {
  const [now, old] = [collection(value), collection(before)];
  if (!now || !old) return Boolean(now || old) || scalarRepr(value) !== scalarRepr(before);
  if (!compared.has(value)) compared.set(value, new Set());
  if (compared.get(value).has(before)) return false;
  compared.get(value).add(before);
  if (["kind", "name", "skipped"].some((key) => now[key] !== old[key])) return true;
  const [a, b] = [now, old].map((each) => (isSet(each) ? sorted(each.items) : each.items.flat()));
  return a.length !== b.length || a.some((item, i) => differs(item, b[i], compared));
}

/** A function that gives equal values one key. Their texts would not do, being cut short. */
export function keyMaker() {
  const known = new Map();
  return (value) => {
    let key = repr(value);
    while (known.has(key) && differs(known.get(key), value)) key += "\0";
    known.set(key, value);
    return key;
  };
}

function isScalar(value) {
  return value !== null && !collection(value);
}

/** For a box of its own, where a string needs no quotes and a bool only a letter. */
export function boxText(value, room = 24) {
  if (typeof value === "boolean") return value ? "T" : "F";
  if (value?.value?.startsWith?.(`${value.name}.`)) return value.value.split(".")[1]; // an Enum
  return typeof value === "string" && value.trim() ? clip(value, room) : repr(value, room, false);
}

function scalarRepr(value) {
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "string") return quoted(value, ESCAPED_IN_STR);
  if (typeof value !== "object") return String(value);
  if (value.kind === "bytes") return `b${quoted(latin(value.bytes), ESCAPED_IN_BYTES)}`;
  if (value.kind === "other") {
    return typeof value.value === "string" ? value.value : scalarRepr(value.value);
  }
  if (value.kind === "float") return floatRepr(value.number);
  const [, name, length, end] = value.items;
  return length === null ? `<${name}>` : `…${scalarRepr(end).slice(1)}`;
}

function quoted(text, escaped) {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const inner = text.replace(escaped, (mark) => {
    if (mark === "'" && quote === '"') return mark;
    const hex = mark.codePointAt(0).toString(16);
    const [letter, width] = hex.length > 4 ? ["U", 8] : hex.length > 2 ? ["u", 4] : ["x", 2];
    return ESCAPES[mark] ?? `\\${letter}${hex.padStart(width, "0")}`;
  });
  return quote + inner + quote;
}

function floatRepr(value) {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "inf").toLowerCase();
  const [digits, power] = value.toExponential().split("e");
  if (power < -4 || power >= 16) return `${digits}e${power[0]}${power.slice(1).padStart(2, "0")}`;
  if (Object.is(value, -0)) return "-0.0";
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

function clip(text, room) {
  return text.length > room ? `${text.slice(0, room - 1)}…` : text;
}

const NATURAL = new Intl.Collator("en", { numeric: true });

export function sorted(items) {
  const areNumbers = items.every((item) => typeof item === "number");
  const keyed = items.map((item) => [areNumbers ? item : repr(item, 40), item]);
  keyed.sort(([a], [b]) => (areNumbers ? a - b : NATURAL.compare(a, b)));
  return keyed.map(([, item]) => item);
}

/** For each list, set or dict that is held in several places: those places, variables first. */
export function aliases(variables) {
  const places = new Map();
  const note = (value, place) => {
    if (!["list", "set", "dict"].includes(value?.kind)) return;
    if (!places.has(value)) places.set(value, []);
    places.get(value).push(place);
  };
  for (const [name, value] of variables) note(value, name);
  for (const [name, value] of variables) {
    const found = collection(value);
    if (!found || (places.get(value)?.[0] ?? name) !== name) continue;
    found.items.forEach((item, i) => {
      if (found.kind === "dict") note(item[1], `${name}[${repr(item[0], 20)}]`);
      else if (found.kind === "object") note(item[1], `${name}.${item[0]}`);
      else note(item, `${name}[${found.skipped + i}]`);
    });
  }
  return new Map([...places].filter(([, each]) => each.length > 1));
}
