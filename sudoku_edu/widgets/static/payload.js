// Unpack what widgets/payload.py packed: a line of JSON, then each run's moves.

import { MOVE_BYTES, Trace } from "./trace.js";

const unpacked = new WeakMap();

/** anywidget calls this before any view is shown, which gives a long run a head start. */
export function initialize({ model }) {
  payloadOf(model);
}

export function payloadOf(model) {
  const zipped = model.get("_payload");
  if (!unpacked.has(zipped)) unpacked.set(zipped, unpack(zipped));
  return unpacked.get(zipped);
}

async function unpack(zipped) {
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let offset = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const { runs, ...settings } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  const traces = runs.map((run) => {
    const start = offset;
    offset += run.recorded * MOVE_BYTES;
    return new Trace(run, bytes.subarray(start, offset));
  });
  return { traces, ...settings };
}
