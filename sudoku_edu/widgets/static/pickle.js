// Reads the pickles that watching/snapshots.py makes: protocol 5, plain data, and one class.
// None, bools, ints and strs become their like; anything else becomes {kind, ...}.
// What was one object in Python is one object here.

const TEXT = new TextDecoder("utf-8", { ignoreBOM: true }); // a str may start with one

export function unpickle(bytes) {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const [stack, marks, memo] = [[], [], []];
  let at = 0;
  const take = (count) => bytes.subarray(at, (at += count));
  const unsigned = (count) => take(count).reduceRight((sum, byte) => sum * 256 + byte, 0);
  const marked = () => stack.splice(marks.pop());
  const extend = (items) => stack.at(-1).items.push(...items);
  const push = (value) => stack.push(value);
  const make = (kind, items = []) => push({ kind, items });
  const setItems = (flat) => extend(flat.flatMap((key, i) => (i % 2 ? [] : [[key, flat[i + 1]]])));
  const long = (digits) => {
    const value = digits.reduceRight((sum, byte) => sum * 256n + BigInt(byte), 0n);
    push(BigInt.asIntN(8 * digits.length, value));
  };
  // The names are those of Python's pickletools.
  const opcodes = {
    0x80: /* PROTO */ () => take(1),
    0x95: /* FRAME */ () => take(8),
    0x28: /* MARK */ () => marks.push(stack.length),
    0x30: /* POP */ () => stack.pop(),
    0x31: /* POP_MARK */ marked,
    0x94: /* MEMOIZE */ () => memo.push(stack.at(-1)),
    0x68: /* BINGET */ () => push(memo[unsigned(1)]),
    0x6a: /* LONG_BINGET */ () => push(memo[unsigned(4)]),
    0x4e: /* NONE */ () => push(null),
    0x88: /* NEWTRUE */ () => push(true),
    0x89: /* NEWFALSE */ () => push(false),
    0x4b: /* BININT1 */ () => push(unsigned(1)),
    0x4d: /* BININT2 */ () => push(unsigned(2)),
    0x4a: /* BININT */ () => push(unsigned(4) | 0),
    0x8a: /* LONG1 */ () => long(take(unsigned(1))),
    0x8b: /* LONG4 */ () => long(take(unsigned(4))),
    0x47: /* BINFLOAT */ () => push({ kind: "float", number: data.getFloat64((at += 8) - 8) }),
    0x8c: /* SHORT_BINUNICODE */ () => push(TEXT.decode(take(unsigned(1)))),
    0x58: /* BINUNICODE */ () => push(TEXT.decode(take(unsigned(4)))),
    0x43: /* SHORT_BINBYTES */ () => push({ kind: "bytes", bytes: take(unsigned(1)) }),
    0x42: /* BINBYTES */ () => push({ kind: "bytes", bytes: take(unsigned(4)) }),
    0x96: /* BYTEARRAY8 */ () => push({ kind: "bytes", bytes: take(unsigned(8)) }),
    0x5d: /* EMPTY_LIST */ () => make("list"),
    0x61: /* APPEND */ () => extend(stack.splice(-1)),
    0x65: /* APPENDS */ () => extend(marked()),
    0x29: /* EMPTY_TUPLE */ () => make("tuple"),
    0x85: /* TUPLE1 */ () => make("tuple", stack.splice(-1)),
    0x86: /* TUPLE2 */ () => make("tuple", stack.splice(-2)),
    0x87: /* TUPLE3 */ () => make("tuple", stack.splice(-3)),
    0x74: /* TUPLE */ () => make("tuple", marked()),
    0x8f: /* EMPTY_SET */ () => make("set"),
    0x90: /* ADDITEMS */ () => extend(marked()),
    0x91: /* FROZENSET */ () => make("frozenset", marked()),
    0x7d: /* EMPTY_DICT */ () => make("dict"),
    0x73: /* SETITEM */ () => setItems(stack.splice(-2)),
    0x75: /* SETITEMS */ () => setItems(marked()),
    // Other(name), and then its state, {"value": ..., "has_fields": ...}
    0x93: /* STACK_GLOBAL */ () => push(stack.splice(-2)),
    0x52: /* REDUCE */ () => push({ kind: "other", name: stack.splice(-2)[1].items[0] }),
    0x62: /* BUILD */ () => {
      const [[, value], [, hasFields]] = stack.pop().items;
      Object.assign(stack.at(-1), { value, hasFields });
    },
  };
  while (bytes[at] !== 0x2e /* STOP */) opcodes[bytes[at++]]();
  return stack.pop();
}
