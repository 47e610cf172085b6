// A board to play. A move is legal if the library's state graph has an edge for it.
(() => {
  "use strict";
  const { CELL, arrange, arrow, count, element, enable, figures, mark, shape } = window.rushHour;

  const KEYS = {
    across: { ArrowLeft: -1, ArrowRight: 1 },
    down: { ArrowUp: -1, ArrowDown: 1 },
  };

  class Game {
    constructor(figure, space) {
      Object.assign(this, { figure, space, played: [] });
      this.board = figure.querySelector(".rh-board");
      this.board.setAttribute("role", "group");
      this.blanks = this.board.appendChild(shape("g", {}));
      this.cars = [...this.board.querySelectorAll(".rh-car")];
      this.cars.forEach((car, vehicle) => this.makeMovable(car, vehicle));
      this.find("[data-go=back]").addEventListener("click", () => this.keep(-1));
      this.find("[data-go=start]").addEventListener("click", () => this.keep(0));
      for (const row of figure.querySelectorAll("[data-operator]")) {
        row.addEventListener("pointerenter", () => (this.board.dataset.only = row.dataset.operator));
        row.addEventListener("pointerleave", () => delete this.board.dataset.only);
      }
      this.show();
    }

    find(selector) {
      return this.figure.querySelector(selector);
    }

    get state() {
      return this.played.at(-1)?.to ?? 0;
    }

    /** The legal moves, in order, each with the state that it leads to. */
    get moves() {
      const { by, next, steps } = this.space;
      return by[this.state].map((step, index) => ({ ...steps[step], to: next[this.state][index] }));
    }

    /** Plays the step of `vehicle` that way, and says whether there is one. */
    push(vehicle, sign) {
      const step = this.moves.find((step) => step.vehicle === vehicle && step.sign === sign);
      if (step) this.play(step);
      return Boolean(step);
    }

    play(step) {
      this.played.push(step);
      this.show();
    }

    keep(moves) {
      this.played = this.played.slice(0, moves);
      this.show();
    }

    makeMovable(car, vehicle) {
      const { name, axis } = car.dataset;
      car.setAttribute("tabindex", 0);
      car.setAttribute("role", "application");
      car.setAttribute("aria-label", `${name}, which lies ${axis}. The arrow keys move it.`);
      car.addEventListener("keydown", (event) => {
        if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
        event.preventDefault();
        if (!this.push(vehicle, KEYS[axis][event.key])) this.refuse(name);
      });
      car.addEventListener("pointerdown", (event) => event.button === 0 && this.drag(car, vehicle, event));
      // Browsers differ on `touch-action` inside SVG, and a drag must not scroll the page.
      car.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    }

    refuse(name) {
      this.find(".rh-status").textContent = `${name} cannot go that way.`;
    }

    /** Follows the pointer a step at a time. Going back within one drag takes the steps back. */
    drag(car, vehicle, down) {
      const along = (point) => (car.dataset.axis === "across" ? point.x : point.y);
      const [before, cell] = [this.played.length, CELL * this.board.getScreenCTM().a];
      const box = car.getBoundingClientRect();
      const end = along(down) < along({ x: box.x + box.width / 2, y: box.y + box.height / 2 }) ? -1 : 1;
      let [gone, dragged] = [0, false];
      const follow = (event) => {
        dragged ||= Math.hypot(event.x - down.x, event.y - down.y) > cell / 4;
        const wanted = Math.round((along(event) - along(down)) / cell);
        while (gone !== wanted) {
          const sign = Math.sign(wanted - gone);
          if (this.played.length > before && sign !== Math.sign(gone)) this.keep(-1);
          else if (!this.push(vehicle, sign)) break;
          gone += sign;
        }
      };
      // A tap moves a vehicle toward the end that was tapped, or else the only way that it can go.
      const tap = () => dragged || this.push(vehicle, end) || this.push(vehicle, -end) || this.refuse(car.dataset.name);
      const held = new AbortController();
      car.setPointerCapture(down.pointerId);
      car.addEventListener("pointermove", follow, { signal: held.signal });
      car.addEventListener("pointerup", tap, { signal: held.signal });
      car.addEventListener("lostpointercapture", () => held.abort(), { once: true });
    }

    show() {
      const { space, played, moves } = this;
      arrange(this.board, space.offsets[this.state]);
      this.showMoves(moves);
      this.showOperators(moves);
      const solved = space.goals.includes(this.state);
      const path = played.map((step) => step.notation).concat(solved ? ["['exit']"] : []);
      const parts = path.flatMap((step) => [", ", element("span", "", step)]).slice(1);
      this.find(".rh-path code").replaceChildren("[", ...parts, "]");
      this.find(".rh-status").textContent = this.status(solved);
      this.figure.classList.toggle("rh-solved", solved);
      for (const button of this.figure.querySelectorAll("[data-go]")) enable(button, played.length > 0);
    }

    status(solved) {
      const { space, played } = this;
      const [last, shortest] = [played.at(-1), space.depths[space.goals[0]]];
      if (solved) {
        const best = played.length === shortest ? "No path is shorter." : `It can be done in ${shortest}.`;
        return `Solved in ${count(played.length, "step")}. ${best}`;
      }
      if (!last) return "Drag a vehicle, or Tab to one and use the arrow keys.";
      return `Step ${played.length}: ${last.words}, which frees [${last.move[0].join(", ")}].`;
    }

    showMoves(moves) {
      const [list, marks] = [this.find(".rh-moves"), this.board.querySelector(".rh-marks")];
      const focused = [...list.children].indexOf(document.activeElement);
      const buttons = moves.map((step) => {
        const button = element("button", "", element("code", "", step.notation), ` ${step.words}`);
        button.addEventListener("click", () => this.play(step));
        for (const type of ["pointerenter", "focus"]) {
          button.addEventListener(type, () => marks.replaceChildren(arrow(step.move)));
        }
        for (const type of ["pointerleave", "blur"]) {
          button.addEventListener(type, () => marks.replaceChildren());
        }
        return button;
      });
      list.replaceChildren(...(moves.length > 0 ? buttons : ["none"]));
      marks.replaceChildren();
      buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
    }

    showOperators(moves) {
      const pointer = (step) => {
        const tip = shape("path", { d: "M0 -16l6 8h-12z" });
        return mark(`rh-blank rh-way-${step.operator}`, step.blank, step.operator, tip);
      };
      this.blanks.replaceChildren(...moves.map(pointer));
      for (const row of this.figure.querySelectorAll("[data-operator]")) {
        const applies = moves.filter((step) => step.operator === Number(row.dataset.operator));
        const cells = applies.map((step) => step.blank).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
        row.querySelector("code").textContent = cells.map((cell) => `[${cell.join(", ")}]`).join(" ") || "none";
      }
    }
  }

  figures("play", (figure, { space }) => new Game(figure, space));
})();
