// A position on a timeline: moved by hand, by the clock or from Python.

const SYNC_MS = 250; // Python hears of a change at most this often

export class Player {
  playing = false;
  speed = 1; // steps a second
  /** Whether to hold here instead of going on by one. Predict mode sets it. */
  holds = null;
  #frame = null;
  #sync = null;

  constructor(model, element, length, onChange) {
    Object.assign(this, { model, element, length, onChange });
    this.step = Math.min(model.get("step"), length);
    model.on("change:step", this.#follow);
  }

  #follow = () => {
    if (this.model.get("step") !== this.step) this.go(this.model.get("step"));
  };

  go(step) {
    this.step = Math.max(0, Math.min(Math.round(step), this.length));
    // Set and save together. The kernel's echo of an older step would undo one left unsaved.
    this.#sync ??= setTimeout(() => {
      this.#sync = null;
      this.model.set("step", this.step);
      this.model.save_changes();
    }, SYNC_MS);
    this.onChange();
  }

  /** Go somewhere by hand, which ends playback. */
  seek(step) {
    this.#stop();
    this.go(step);
  }

  forward() {
    this.#stop();
    if (this.holds?.()) this.onChange();
    else this.go(this.step + 1);
  }

  togglePlay() {
    if (this.playing) return this.seek(this.step);
    let [before, owed] = [performance.now(), 1];
    const tick = () => {
      const now = performance.now();
      owed += (Math.min(now - before, 250) / 1000) * this.speed; // a hidden tab does not leap
      before = now;
      if (!this.element.isConnected || this.step === this.length) return this.seek(this.step);
      if (owed >= 1 && this.holds?.()) return this.seek(this.step);
      this.#frame = requestAnimationFrame(tick);
      if (owed >= 1) this.go(this.step + (this.holds ? 1 : Math.floor(owed)));
      owed %= 1;
    };
    this.playing = true;
    this.#frame = requestAnimationFrame(tick);
    this.go(this.step === this.length ? 0 : this.step);
  }

  close() {
    this.#stop();
    clearTimeout(this.#sync);
    this.model.off("change:step", this.#follow);
  }

  #stop() {
    this.playing = false;
    cancelAnimationFrame(this.#frame);
  }
}
