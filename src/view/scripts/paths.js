// Two paths that step together.
(() => {
  "use strict";
  const { Clock, arrange, arrow, figures } = window.rushHour;

  function show(panel, walk, at) {
    const here = Math.min(at, walk.offsets.length - 1);
    const board = panel.querySelector(".rh-board");
    arrange(board, walk.offsets[here]);
    const [row, col] = walk.moves[here]?.[0] ?? [];
    const visible = row < board.dataset.rows && col < board.dataset.cols;
    board.querySelector(".rh-marks").replaceChildren(...(visible ? [arrow(walk.moves[here])] : []));
    panel.querySelector(".rh-story").textContent = walk.captions[here];

    const list = panel.querySelector(".rh-steps");
    list.querySelector(".rh-now")?.classList.remove("rh-now");
    const step = list.children[here];
    step?.classList.add("rh-now");
    if (step) list.scrollTop = step.offsetTop - list.clientHeight / 2;
  }

  figures("paths", (figure, { opening, walks }) => {
    const panels = figure.querySelectorAll(".rh-panel");
    const clock = new Clock(figure, (at) => walks.forEach((walk, side) => show(panels[side], walk, at)));
    clock.button("difference")?.addEventListener("click", () => clock.go(opening));
    for (const list of figure.querySelectorAll(".rh-steps")) {
      [...list.children].forEach((step, at) => step.addEventListener("click", () => clock.go(at)));
    }
    clock.wind(Math.max(...walks.map((walk) => walk.offsets.length - 1)), opening);
  });
})();
