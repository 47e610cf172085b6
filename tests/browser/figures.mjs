// Drives the pages that figures.rs wrote into the current folder.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, visit } from "./launch.mjs";

const browser = await launch();
after(() => browser.close());

function check(name, file, options, use) {
  test(name, () => visit(browser, file, options, use));
}

const text = (page, selector) => page.locator(selector).allTextContents();
const path = async (page) => (await text(page, ".rh-path code"))[0];
const car = (page, name) => page.locator(`[data-figure=play] [data-name=${name}]`);
const SOLUTION = "[[[2, 5], 2], [[2, 3], 1], ['exit']]";

/** The middle of a cell of the playable board, on the screen. */
function centre(page, row, col) {
  return page.locator("[data-figure=play] .rh-board").evaluate((board, cell) => {
    const { x, y } = new DOMPoint(...cell).matrixTransform(board.getScreenCTM());
    return { x, y };
  }, [col * 40 + 20, row * 40 + 20]);
}

check("the moves and operators are the assignment's", "test2.html", {}, async (page) => {
  assert.deepEqual(await text(page, ".rh-moves code"), ["[[2, 4], 3]", "[[2, 5], 2]", "[[4, 5], 0]"]);
  assert.deepEqual(await text(page, ".rh-operators code"), ["[5, 5]", "[2, 2]", "[1, 5]", "none"]);
  await page.getByRole("button", { name: "t1 down" }).click();
  await page.getByRole("button", { name: "g right" }).click();
  assert.equal(await path(page), SOLUTION);
  assert.deepEqual(await text(page, ".rh-status"), ["Solved in 2 steps. No path is shorter."]);
  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await path(page), "[[[2, 5], 2]]");
});

check("the keyboard plays, and a blocked move does nothing", "test2.html", {}, async (page) => {
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await text(page, ".rh-status"), ["g cannot go that way."]);
  await car(page, "t1").press("ArrowDown");
  await car(page, "g").press("ArrowRight");
  assert.equal(await path(page), SOLUTION);
});

check("a drag stops at a blocker, and takes back its own steps", "test2.html", {}, async (page) => {
  const moveTo = async (row, col) => page.mouse.move(...Object.values(await centre(page, row, col)));
  await moveTo(2, 3);
  await page.mouse.down();
  await moveTo(2, 5);
  assert.equal(await path(page), "[]");
  await moveTo(2, 0);
  assert.equal(await path(page), "[[[2, 4], 3], [[2, 3], 3], [[2, 2], 3]]");
  await moveTo(2, 2);
  await page.mouse.up();
  await moveTo(2, 0);
  assert.equal(await path(page), "[[[2, 4], 3]]");
});

const phone = { viewport: { width: 360, height: 700 }, hasTouch: true };
check("a finger drags and taps, and a phone needs no sideways scrolling", "test2.html", phone, async (page) => {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await centre(page, 2, 5));
  await touch("touchMove", await centre(page, 3, 5));
  await touch("touchEnd");
  await page.touchscreen.tap(...Object.values(await centre(page, 2, 4)));
  assert.equal(await path(page), SOLUTION);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

for (const name of ["solvable", "unsolvable"]) {
  check(`every step of every ${name} search is the library's, rewound`, `${name}.html`, {}, async (page) => {
    for (const [tab, frames] of JSON.parse(readFileSync(`${name}.json`)).entries()) {
      await page.click(`[data-search="${tab}"]`);
      await page.click("[data-go=end]");
      const shown = await page.evaluate(() => {
        const find = (selector) => document.querySelector(selector);
        const frames = [];
        for (; find("input").value > 0; find("[data-go=back]").click()) {
          const counts = ["checked", "expanded", "created"].map((name) => find(`[data-count=${name}]`));
          const board = find(".rh-stage .rh-board").dataset.offsets;
          // The frontier is replayed apart from the board, so the two check each other.
          if (find("[data-strip=visited] .rh-board").dataset.offsets !== board) return null;
          frames.unshift([board, counts.map((counter) => Number(counter.textContent))]);
        }
        return frames;
      });
      assert.deepEqual(shown, frames);
    }
  });
}

check("a visited set makes IDS miss the shortest path", "solvable.html", {}, async (page) => {
  await page.getByRole("button", { name: "IDS with a visited set" }).click();
  await page.click("[data-go=end]");
  assert.deepEqual(await text(page, ".rh-story b"), ["Solved in 11 steps."]);
});

check("a search runs by itself to its end", "test2.html", {}, async (page) => {
  await page.click("[data-figure=search] [data-go=run]");
  await page.waitForSelector("[data-figure=search][aria-busy=false] .rh-story b");
  assert.deepEqual(await text(page, "[data-figure=search] [data-count=checked]"), ["8"]);
});

/** The dots that each colour of each graph has. */
function dots(page) {
  return page.locator(".rh-shades path, [data-layer=earlier]").evaluateAll((paths) => {
    return paths.map((path) => path.getAttribute("d").match(/M\d+ \d+/g) ?? []);
  });
}

test("the graph is the same drawn by the script and by the library", async () => {
  let still;
  await visit(browser, "test4.html", { javaScriptEnabled: false }, async (page) => {
    still = await dots(page);
    assert.equal(await page.locator("button:visible").count(), 0);
    for (const figure of await page.locator(".rh-figure").all()) {
      assert.ok((await figure.locator(".rh-board:visible").count()) > 0);
    }
  });
  await visit(browser, "test4.html", {}, async (page) => {
    const checked = () => text(page, "[data-figure=graph] [data-count=checked]");
    await page.locator("[data-figure=graph] input").fill("2000");
    assert.deepEqual(await checked(), ["1072", "2000"]);
    await page.click("[data-figure=graph] [data-go=end]");
    assert.deepEqual(await checked(), ["1072", "9562"]);
    assert.deepEqual(await dots(page), still);
    assert.equal(new Set(still.slice(0, 9).flat()).size, 1072);
  });
});

check("pointing at a state tells how often each search checked it", "test3.html", {}, async (page) => {
  await page.locator(".rh-numbers text").first().hover({ force: true });
  assert.deepEqual(await text(page, ".rh-caption .rh-note"), [
    "This state: checked once, as number 1.",
    "This state: checked 8 times, last as number 162.",
  ]);
});

check("in print each figure is a still picture", "tiny-4x1.html", {}, async (page) => {
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".rh-controls:visible").count(), 0);
  assert.ok(await page.locator(".rh-still").isVisible());
});

check("two paths open at their first difference, and return to it", "paths.html", {}, async (page) => {
  const atTheDifference = async () => {
    const [ours, theirs] = await text(page, ".rh-story");
    assert.match(ours, /^Move 2, .* is illegal: .* is not on the board\.$/);
    assert.equal(theirs, "Move 2 is [[2, 3], 1]: g goes right.");
  };
  await atTheDifference();
  await page.click("[data-go=end]");
  assert.equal((await text(page, ".rh-story"))[1], "Solved after 2 moves.");
  await page.click("[data-go=start]");
  assert.equal(new Set(await text(page, ".rh-story")).size, 1);
  await page.click("[data-go=difference]");
  await atTheDifference();
});

check("a hostile name stays text", "hostile.html", {}, async (page) => {
  await page.locator(".rh-moves button").first().click();
  for (let check = 0; check < 2; check++) await page.click("[data-figure=search] [data-go=next]");
  for (const selector of ["h1", ".rh-status", ".rh-story"]) {
    assert.match((await text(page, selector))[0], /<\/script><img src=x/);
  }
  assert.equal(await page.locator("img").count(), 0);
});
