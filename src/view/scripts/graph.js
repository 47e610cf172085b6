// Draws searches on the state graph, side by side and at the same count of goal tests.
(() => {
  "use strict";
  const { Clock, arrange, count, crop, figures, lineage, roundOf, shape } = window.rushHour;

  class Panel {
    constructor(panel, { space, layout }, trace) {
      Object.assign(this, { panel, space, layout, trace, at: 0 });
      this.board = crop(this.find(".rh-board"));
      this.dots = layout.points.map(([x, y]) => `M${x} ${y}h0`);
      this.labels = (layout.numbered ? layout.points : []).map(([x, y]) => shape("text", { x, y, dy: ".35em" }));
      this.find(".rh-numbers").replaceChildren(...this.labels);
    }

    find(selector) {
      return this.panel.querySelector(selector);
    }

    layer(name, strokes) {
      this.find(`[data-layer=${name}]`).setAttribute("d", strokes);
    }

    /** The edge by which a check's node was reached. */
    edge(check) {
      const { states, parents } = this.trace;
      const [from, to] = [check - parents[check], check].map((check) => this.layout.points[states[check]]);
      return `M${from[0]} ${from[1]}L${to[0]} ${to[1]}`;
    }

    /** Shows the search after `at` checks, or at its end if that comes sooner. */
    show(at) {
      at = Math.min(at, this.trace.states.length);
      if (at === this.at && this.latest) return;
      this.at = at;
      this.latest = new Int32Array(this.dots.length).fill(-1);
      for (let check = 0; check < at; check++) this.latest[this.trace.states[check]] = check;
      this.showVisits(roundOf(this.trace, at - 1));
      const ended = at === this.trace.states.length && !this.trace.solved;
      const path = at > 0 && !ended ? lineage(this.trace, at - 1) : [];
      this.layer("path", path.map((check) => this.edge(check)).join(""));
      this.labels.forEach((label, state) => (label.textContent = this.latest[state] + 1 || ""));
      this.find("[data-count=checked]").textContent = at;
      this.point(null);
    }

    showVisits({ first, limit, end }) {
      const paths = [...this.find(".rh-shades").children];
      const shades = paths.map(() => "");
      let [tree, earlier] = ["", ""];
      this.latest.forEach((check, state) => {
        if (check >= first) {
          shades[Math.floor(((check - first) * shades.length) / (end - first))] += this.dots[state];
          tree += this.edge(check);
        } else if (check >= 0) {
          earlier += this.dots[state];
        }
      });
      paths.forEach((path, shade) => path.setAttribute("d", shades[shade]));
      this.layer("tree", tree);
      this.layer("earlier", earlier);
      const { rows, pitch, width } = this.layout;
      this.layer("limit", limit !== null && limit < rows.length ? `M0 ${rows[limit] + pitch / 2}h${width}` : "");
    }

    /** Picks out a state, or with null the one being checked. */
    point(state) {
      const { trace, at } = this;
      const shown = state ?? trace.states[at - 1];
      arrange(this.board, this.space.offsets[shown ?? 0]);
      this.layer("current", this.dots[shown] ?? "");
      this.find(".rh-note").textContent = state === null ? this.progress() : this.history(state);
    }

    progress() {
      const { trace, at } = this;
      if (at === trace.states.length) return trace.ending;
      if (at === 0) return "Not begun.";
      const { limit } = roundOf(trace, at - 1);
      return `At depth ${lineage(trace, at - 1).length - 1}${limit === null ? "" : `, with limit ${limit}`}.`;
    }

    history(state) {
      const times = this.trace.states.slice(0, this.at).filter((checked) => checked === state).length;
      if (times === 0) return "This state: not checked.";
      const number = this.latest[state] + 1;
      if (times === 1) return `This state: checked once, as number ${number}.`;
      return `This state: checked ${count(times, "time")}, last as number ${number}.`;
    }

    /** The state under the pointer, give or take a fingertip. */
    stateAt(event) {
      const toPicture = this.find(".rh-visits").getScreenCTM().inverse();
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
      let [nearest, reach] = [null, 50];
      this.layout.points.forEach((point, state) => {
        const distance = Math.hypot(point[0] - x, point[1] - y);
        if (distance < reach) [nearest, reach] = [state, distance];
      });
      return nearest;
    }
  }

  figures("graph", (figure, data) => {
    const places = [...figure.querySelectorAll(".rh-panel")];
    const panels = places.map((place, index) => new Panel(place, data, data.traces[index]));
    const point = (state) => panels.forEach((panel) => panel.point(state));
    for (const panel of panels) {
      const map = panel.find(".rh-map");
      for (const type of ["pointermove", "pointerdown"]) {
        map.addEventListener(type, (event) => point(panel.stateAt(event)));
      }
      map.addEventListener("mouseleave", () => point(null));
    }
    const end = Math.max(0, ...panels.map((panel) => panel.trace.states.length));
    new Clock(figure, (at) => panels.forEach((panel) => panel.show(at))).wind(end, end);
  });
})();
