// Several runs on one clock, which ticks once a move or once a read or write.

import { boardView } from "./board.js";
import { controlsView, frameElement } from "./controls.js";
import { countersView } from "./counters.js";
import { html, number } from "./dom.js";
import { payloadOf } from "./payload.js";
import { Player } from "./player.js";

const RACE_SECONDS = 20;

export async function render({ model, el }) {
  const { traces } = await payloadOf(model);
  const runs = traces.map((trace) => trace.run);
  const clock = () => model.get("clock");
  const longest = () => Math.max(...runs.map((run) => run[clock()]));
  const frame = frameElement("Race");
  const player = new Player(model, frame, longest(), draw);
  const lanes = traces.map(laneView);

  const work = html("option", { value: "work" }, "Clock: work");
  if (runs.some((run) => run.work === null)) {
    Object.assign(work, { disabled: true, textContent: "Clock: work (not counted)" });
  }
  const choice = html(
    "select",
    { "aria-label": "Clock", onchange: chooseClock },
    html("option", { value: "moves" }, "Clock: moves"),
    work,
  );
  const controls = controlsView(frame, player, {
    unit: () => (clock() === "work" ? "work" : "move"),
    extras: [choice],
  });

  function chooseClock() {
    model.set("clock", choice.value);
    model.save_changes();
  }

  function changeClock() {
    player.length = longest();
    controls.reset(RACE_SECONDS);
    player.seek(0);
  }

  function draw() {
    choice.value = clock();
    for (const lane of lanes) lane.draw(clock(), player.step, player.length);
    controls.draw();
  }

  const track = html("div", { class: "se-lanes" }, ...lanes.map((lane) => lane.element));
  frame.append(html("div", { class: "se-app se-race" }, track, controls.element));
  el.append(frame);
  controls.reset(RACE_SECONDS);
  draw();
  model.on("change:clock", changeClock);

  return () => {
    player.close();
    model.off("change:clock", changeClock);
  };
}

function laneView(trace) {
  const { run } = trace;
  const board = boardView(trace);
  const counters = countersView(["placements", "backtracks", "work"]);
  const bar = html("div", { style: `background:${run.colour}` });
  const status = html("p", { class: "se-status" });
  const element = html(
    "div",
    { class: "se-lane" },
    html("b", { title: run.title }, run.title),
    board.element,
    html("div", { class: "se-bar" }, bar),
    status,
    counters.element,
  );

  function draw(clock, time, length) {
    const moves = clock === "work" ? trace.movesAtWork(time) : Math.min(time, trace.length);
    const state = trace.stateAt(moves);
    const spent = Math.min(time, run[clock]);
    const finished = time >= run[clock];
    const unrecorded = moves === trace.length && trace.length < run.moves;
    board.draw({ ...state, move: moves && !finished ? trace.move(moves - 1) : null });
    if (clock === "work") state.work = spent;
    if (finished)
      Object.assign(state, { moves: run.moves, placements: run.placements, work: run.work });
    counters.draw(state);
    bar.style.width = `${(100 * spent) / (length || 1)}%`;
    status.classList.toggle("finished", finished);
    status.textContent = unrecorded ? "searching, past the recording" : "searching";
    if (finished)
      status.textContent = `${run.status} at ${clock === "work" ? "work" : "move"} ${number(spent)}`;
  }

  return { element, draw };
}
