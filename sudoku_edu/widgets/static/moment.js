// What is true after some number of moves. Every view draws one of these.

export function momentAt(trace, moves) {
  const state = trace.stateAt(moves);
  const move = moves ? trace.move(moves - 1) : null;
  const choices = choicesOn(trace, state.path);
  // A faulty solver may take back the very digit that solved the board.
  const solved = move && trace.rules.isSolved(state.board.with(move.cell, move.digit || move.old));
  const deadEnd = Boolean(move?.digit) && !solved && trace.isDeadEnd(state.node);
  const obstacle = deadEnd ? trace.rules.obstacle(state.board) : null;
  // The choice that this move made, or gave up.
  const choice =
    move && !move.digit && state.node >= 0
      ? choicesOn(trace, [...state.path.filter((node) => node < state.node), state.node]).at(-1)
      : choices.at(-1);
  const focus = obstacle?.cell ?? move?.cell ?? null;
  return { ...state, move, choices, choice, solved, deadEnd, obstacle, focus };
}

/** For each node of a path: its cell and digit, and the other digits that fit there. */
function choicesOn(trace, path) {
  const { rules, run } = trace;
  const board = Uint8Array.from(run.clues);
  return path.map((node, i) => {
    const { cell, digit } = trace.placement(node);
    const fitting = rules.candidates(board, cell);
    const tried = [];
    for (const sibling of trace.children(i ? path[i - 1] : -1)) {
      if (sibling >= node || tried.length > rules.size) break;
      const earlier = trace.placement(sibling);
      if (earlier.cell === cell) tried.push(earlier.digit);
    }
    // A solver that infers may choose among the places for a digit, not the digits for a cell.
    let [unit, places] = [null, fitting];
    for (const each of run.style === "inference" ? rules.unitsOf[cell] : []) {
      const here = rules.places(board, each, digit);
      if (here.length < places.length) [unit, places] = [each, here];
    }
    const left = unit ? [] : fitting.filter((d) => d !== digit && !tried.includes(d));
    board[cell] = digit;
    return { node, cell, digit, fitting, tried, left, unit, places: places.length };
  });
}

/** The earliest choice on the path that leads to no solution, if that is known. */
export function wrongGuess(trace, moment) {
  const { solution } = trace.run;
  return moment.choices.find(({ node, cell, digit }) =>
    solution ? solution[cell] !== digit : trace.undoneAt[node] > 0,
  );
}
