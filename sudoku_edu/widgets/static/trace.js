// A run's moves, indexed so that any moment can be reached at once.
// A node is a placement, numbered in the order made. "At" n means after n moves.

import { Rules } from "./rules.js";

export const MOVE_BYTES = 10; // the layout of MOVE in measure/trace.py
const CHECKPOINT_MOVES = 4096;

export class Trace {
  constructor(run, records) {
    this.run = run;
    this.rules = new Rules(run.size);
    this.length = run.recorded;
    this.records = new DataView(records.buffer, records.byteOffset, records.byteLength);
    this.#index();
  }

  move(index) {
    const [records, at] = [this.records, index * MOVE_BYTES];
    return {
      cell: records.getUint8(at),
      old: records.getUint8(at + 1),
      digit: records.getUint8(at + 2),
      site: records.getUint16(at + 4, true),
    };
  }

  /** The move that made `node`. */
  placement(node) {
    return this.move(this.madeAt[node] - 1);
  }

  /** The board and the counters after `moves` moves. */
  stateAt(moves) {
    const state = structuredClone(this.checkpoints[Math.floor(moves / CHECKPOINT_MOVES)]);
    while (state.moves < moves) this.#advance(state);
    // Some work follows the last move.
    const finished = moves === this.run.moves;
    if (finished || this.run.work === null) state.work = this.run.work;
    state.path = [...state.holders].filter((node) => node >= 0).sort((a, b) => a - b);
    return state;
  }

  /** How many moves have been made when `work` reads and writes are spent. */
  movesAtWork(work) {
    const state = structuredClone(this.checkpoints.findLast((each) => each.work <= work));
    while (state.moves < this.length) {
      this.#advance(state);
      if (state.work > work) return state.moves - 1;
    }
    return this.length;
  }

  isDeadEnd(node) {
    return this.undoneAt[node] > 0 && !(this.madeAt[node + 1] < this.undoneAt[node]);
  }

  /** The nodes under `parent`, or under the root if it is -1. */
  *children(parent) {
    const end = parent < 0 ? this.nodes : this.subtreeEnd[parent];
    for (let node = parent + 1; node < end; node = this.subtreeEnd[node]) yield node;
  }

  #advance(state) {
    const [records, at] = [this.records, state.moves++ * MOVE_BYTES];
    const cell = records.getUint8(at);
    const digit = records.getUint8(at + 2);
    state.board[cell] = digit;
    state.work += records.getUint32(at + 6, true);
    if (digit) {
      state.node = state.holders[cell] = state.placements++;
    } else {
      state.node = state.holders[cell]; // -1 if a faulty solver erases a clue
      state.holders[cell] = -1;
      if (state.node >= 0 && state.node === state.placements - 1) state.deadEnds++;
    }
    return digit;
  }

  #index() {
    const room = Math.min(this.run.placements, this.length);
    const madeAt = new Uint32Array(room);
    const undoneAt = new Uint32Array(room); // 0: never
    const subtreeEnd = new Uint32Array(room); // the first node after this one's subtree
    const depths = new Uint8Array(room);
    const state = {
      board: Uint8Array.from(this.run.clues),
      holders: new Int32Array(this.run.clues.length).fill(-1), // the node in each cell
      node: -1, // the one that the last move made or undid
      moves: 0,
      placements: 0,
      deadEnds: 0,
      work: 0,
    };
    const open = [];
    let maxDepth = 0;
    this.checkpoints = [structuredClone(state)];
    while (state.moves < this.length) {
      const depth = this.records.getUint8(state.moves * MOVE_BYTES + 3);
      if (this.#advance(state)) {
        while (open.length >= depth) subtreeEnd[open.pop()] = state.node;
        open.push(state.node);
        madeAt[state.node] = state.moves;
        depths[state.node] = depth;
        if (depth > maxDepth) maxDepth = depth;
      } else if (state.node >= 0) {
        undoneAt[state.node] = state.moves;
      }
      if (state.moves % CHECKPOINT_MOVES === 0) this.checkpoints.push(structuredClone(state));
    }
    const nodes = state.placements;
    for (const node of open) subtreeEnd[node] = nodes;
    Object.assign(this, { nodes, madeAt: madeAt.subarray(0, nodes), undoneAt, subtreeEnd });
    Object.assign(this, { depths, maxDepth });
  }
}
