// What the figures share. Nothing here or in the other scripts knows a rule of the game or of a
// search: they show states, moves and traces that the library worked out.
(() => {
  "use strict";

  /** A cell's side, in the units of a board's picture. */
  const CELL = 40;
  const parsed = new WeakMap();

  /** A figure's own data, or else what the page holds for all of its figures. */
  function dataOf(figure) {
    const own = ":scope > script[type='application/json']";
    const script = figure.querySelector(own) ?? figure.parentElement.querySelector(own);
    if (!parsed.has(script)) parsed.set(script, JSON.parse(script.textContent));
    return parsed.get(script);
  }

  /** Starts each figure of this kind, now or once the page is there. */
  function figures(kind, start) {
    const startAll = () => {
      for (const figure of document.querySelectorAll(`[data-figure=${kind}]:not(.rh-on)`)) {
        // mdBook turns the page on an arrow key, which inside a figure means something else.
        figure.addEventListener("keydown", (event) => {
          if (event.key.startsWith("Arrow")) event.stopPropagation();
        });
        start(figure, dataOf(figure));
        figure.classList.add("rh-on");
      }
    };
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", startAll);
    else startAll();
  }

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  /** Shows another state on a board's picture. `offsets` has a digit for each vehicle. */
  function arrange(board, offsets) {
    const places = [...board.querySelectorAll(".rh-car")].map((car, index) => {
      const offset = parseInt(offsets[index], 16);
      const { name, axis } = car.dataset;
      const [row, col] = axis === "across" ? [car.dataset.row, offset] : [offset, car.dataset.col];
      car.style.transform = `translate(${col * CELL}px, ${row * CELL}px)`;
      return `${name} lies ${axis} from [${row}, ${col}]`;
    });
    board.setAttribute("aria-label", `A board on which ${places.join("; ")}`);
    board.dataset.offsets = offsets;
  }

  /** Trims a board's picture to its tray, for showing it small. */
  function crop(board) {
    const { rows, cols } = board.dataset;
    board.setAttribute("viewBox", `-6 -6 ${cols * CELL + 12} ${rows * CELL + 12}`);
    board.classList.add("rh-small");
    return board;
  }

  /** A mark in the middle of a cell, turned to one of the four directions. */
  function mark(className, [row, col], direction, ...parts) {
    const transform = `translate(${(col + 0.5) * CELL} ${(row + 0.5) * CELL}) rotate(${direction * 90})`;
    return shape("g", { class: className, transform }, ...parts);
  }

  /** The arrow of a move, on the cell that it frees. */
  function arrow([cell, direction]) {
    const parts = [shape("circle", { cy: 3, r: 10.5 }), shape("path", { d: "M0 8v-10m-4.5 4.5l4.5 -4.5l4.5 4.5" })];
    return mark("rh-arrow", cell, direction, ...parts);
  }

  /** A button that is off still holds the focus, which `disabled` would throw away. */
  function enable(button, on) {
    button.setAttribute("aria-disabled", !on);
  }

  const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

  /** The buttons and the slider. `show` is called with each new position, from 0 to the end. */
  class Clock {
    constructor(figure, show) {
      Object.assign(this, { figure, show, at: 0, end: 0, frame: null });
      this.slider = figure.querySelector("input[type=range]");
      this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
      const actions = {
        start: () => this.go(0),
        back: () => this.go(this.at - 1),
        run: () => (this.frame === null ? this.run() : this.stop()),
        next: () => this.go(this.at + 1),
        end: () => this.go(this.end),
      };
      for (const [name, action] of Object.entries(actions)) {
        this.button(name).addEventListener("click", action);
      }
    }

    button(name) {
      return this.figure.querySelector(`[data-go=${name}]`);
    }

    wind(end, at) {
      this.slider.max = this.end = end;
      this.go(at);
    }

    go(at) {
      this.stop();
      this.move(at);
    }

    move(at) {
      this.slider.value = this.at = Math.max(0, Math.min(this.end, at));
      for (const name of ["start", "back"]) enable(this.button(name), this.at > 0);
      for (const name of ["next", "end"]) enable(this.button(name), this.at < this.end);
      this.show(this.at);
    }

    /** Starts slowly enough to follow and gathers speed, so that any search ends in under a minute. */
    run() {
      if (this.at === this.end) this.move(0);
      const [from, began] = [this.at, performance.now()];
      const tick = (now) => {
        const at = from + 1 + Math.floor(6 * Math.expm1(Math.max(0, now - began) / 3500));
        if (at !== this.at) this.move(at);
        if (this.at === this.end) this.stop();
        else this.frame = requestAnimationFrame(tick);
      };
      this.frame = requestAnimationFrame(tick);
      this.announce(true);
    }

    stop() {
      cancelAnimationFrame(this.frame);
      this.frame = null;
      this.announce(false);
    }

    /** A screen reader is spared the story while it races by. */
    announce(running) {
      this.button("run").textContent = running ? "Pause" : "Run";
      this.figure.setAttribute("aria-busy", running);
    }
  }

  /** The round of a trace that a check belongs to: its first check, its limit and its end. */
  function roundOf(trace, check) {
    const index = Math.max(0, trace.rounds.findLastIndex(([first]) => first <= check));
    const [first, limit] = trace.rounds[index];
    return { first, limit, end: trace.rounds[index + 1]?.[0] ?? trace.states.length };
  }

  /** The checks that lead from the start to this one. */
  function lineage(trace, check) {
    const checks = [check];
    while (trace.parents[check] > 0) checks.push((check -= trace.parents[check]));
    return checks.reverse();
  }

  window.rushHour = {
    CELL, Clock, arrange, arrow, count, crop, element, enable, figures, lineage, mark, roundOf, shape,
  };
})();
