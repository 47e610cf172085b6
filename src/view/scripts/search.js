// Plays back a search that the library recorded, one goal test at a time.
(() => {
  "use strict";
  const { Clock, arrange, count, crop, element, figures, lineage, roundOf } = window.rushHour;

  /** The places in a strip of boards. */
  const SHOWN = 8;

  /** The states that a check put on the frontier, or null if its node was not expanded. */
  function childrenOf(space, trace, check) {
    const children = trace.children[check];
    if (children === 0) return null;
    return children === 1 ? space.next[trace.states[check]] : children;
  }

  /** The counters after the first `at` checks. Each round creates the start. */
  function countsAfter(space, trace, at) {
    const counts = { checked: at, expanded: 0, created: 0 };
    counts.created = trace.rounds.filter(([first]) => first < Math.max(at, 1)).length;
    for (let check = 0; check < at; check++) {
      const children = childrenOf(space, trace, check);
      counts.expanded += children ? 1 : 0;
      counts.created += children?.length ?? 0;
    }
    return counts;
  }

  /** The frontier and the visited states after the first `at` checks, from their round's start. */
  function listsAfter(space, trace, at) {
    // A stack's next node is kept last and a queue's at `head`, so that no step shifts the rest.
    const waiting = [{ state: 0, depth: 0 }];
    const visited = new Map();
    let head = 0;
    for (let check = roundOf(trace, at - 1).first; check < at; check++) {
      const taken = trace.skipped[check] + 1;
      const { state, depth } = trace.queue ? waiting[(head += taken) - 1] : waiting.splice(-taken)[0];
      const fresh = check === at - 1;
      visited.delete(state);
      visited.set(state, { state, depth, fresh });
      const children = (childrenOf(space, trace, check) ?? []).map((state) => ({ state, depth: depth + 1, fresh }));
      waiting.push(...(trace.queue ? children : children.reverse()));
    }
    const frontier = trace.queue ? waiting.slice(head) : waiting.reverse();
    const spent = at === trace.states.length && !trace.solved;
    return { frontier: spent ? [] : frontier, visited: [...visited.values()].reverse() };
  }

  /** The move that led to a check's node. */
  function stepTo(space, trace, check) {
    const parent = trace.states[check - trace.parents[check]];
    return space.steps[space.by[parent][space.next[parent].indexOf(trace.states[check])]];
  }

  const stateName = (state) => `S${state + 1}`;

  /** What the latest check did, a sentence at a time. */
  function* story(space, trace, at) {
    if (at === 0) return yield `The frontier holds the start, ${stateName(0)}. Step forward to check it.`;
    const check = at - 1;
    const [state, round] = [trace.states[check], roundOf(trace, check)];
    if (check === round.first && trace.rounds.length > 1) yield `A round begins, with limit ${round.limit}.`;
    if (trace.skipped[check] > 0) yield `Dropped ${count(trace.skipped[check], "repeat")} from the frontier.`;
    const step = stepTo(space, trace, check);
    const how = step ? `reached by ${step.words}` : "the start";
    const last = at === trace.states.length;
    yield `Checked ${stateName(state)}, ${how}: ${last && trace.solved ? "a goal." : "not a goal."}`;
    const children = childrenOf(space, trace, check);
    if (children) {
      const repeats = space.next[state].length - children.length;
      const added = `Put ${count(children.length, "node")} at the ${trace.queue ? "back" : "front"} of the frontier`;
      yield repeats > 0 ? `${added}, and dropped ${count(repeats, "repeat")}.` : `${added}.`;
    } else if (!(last && trace.solved)) {
      yield "It is at the limit, so it is not expanded.";
    }
    if (last) yield element("b", "", trace.ending);
  }

  /** The nodes that fit in a strip, with a count in place of the rest. The newest are kept in view. */
  function abridge(nodes) {
    if (nodes.length <= SHOWN) return nodes;
    const newest = nodes.slice(SHOWN / 2).filter((node) => node.fresh);
    const tail = nodes.at(-1).fresh ? newest.slice(1 - SHOWN / 2) : [];
    const more = nodes.length - SHOWN + 1;
    return [...nodes.slice(0, SHOWN - 1 - tail.length), { more }, ...tail];
  }

  function showStrip(strip, nodes, board, space) {
    while (strip.children.length < SHOWN) {
      strip.append(element("div", "rh-node", crop(board.cloneNode(true)), element("span", "", "none")));
    }
    const shown = abridge(nodes);
    [...strip.children].forEach((place, index) => {
      const { state, depth, fresh = false, more } = shown[index] ?? {};
      place.dataset.more = more ? `${more} more` : "";
      place.classList.toggle("rh-fresh", fresh);
      if (place.classList.toggle("rh-vacant", state === undefined)) return;
      arrange(place.firstChild, space.offsets[state]);
      place.lastChild.textContent = `${stateName(state)}, depth ${depth}`;
    });
  }

  function show(figure, space, trace, at) {
    const find = (selector) => figure.querySelector(selector);
    const board = find(".rh-stage .rh-board");
    arrange(board, space.offsets[at > 0 ? trace.states[at - 1] : 0]);
    const lists = listsAfter(space, trace, at);
    const counts = {
      ...countsAfter(space, trace, at),
      depth: at > 0 ? lineage(trace, at - 1).length - 1 : 0,
      limit: roundOf(trace, at - 1).limit,
      frontier: lists.frontier.length,
      visited: lists.visited.length,
    };
    for (const [name, value] of Object.entries(counts)) find(`[data-count=${name}]`).textContent = value;
    find("[data-count=limit]").parentElement.hidden = counts.limit === null;
    find(".rh-round").hidden = trace.rounds.length === 1;
    find(".rh-story").replaceChildren(...[...story(space, trace, at)].map((line) => element("div", "", line)));
    for (const [name, nodes] of Object.entries(lists)) showStrip(find(`[data-strip=${name}]`), nodes, board, space);
  }

  figures("search", (figure, { space, traces }) => {
    const tabs = [...figure.querySelectorAll("[data-search]")];
    let trace;
    const clock = new Clock(figure, (at) => show(figure, space, trace, at));
    const choose = (index) => {
      trace = traces[index];
      tabs.forEach((tab, place) => tab.setAttribute("aria-pressed", place === index));
      clock.wind(trace.states.length, 0);
    };
    tabs.forEach((tab, index) => tab.addEventListener("click", () => choose(index)));
    if (tabs.length > 0) choose(0);
  });
})();
