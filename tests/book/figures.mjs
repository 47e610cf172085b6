// Drives the built book in Chromium. Usage: node tests/book/figures.mjs BUILT_BOOK
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, visit } from "../browser/launch.mjs";

const PHONE = { viewport: { width: 375, height: 700 } };
const browser = await launch();
after(() => browser.close());

const open = (name, options, use) => visit(browser, join(process.argv[2], `${name}.html`), options, use);
const contents = readFileSync("book/src/SUMMARY.md", "utf8");
const pages = [...contents.matchAll(/\]\((.+)\.md\)/g)].map((link) => link[1]);

/** What a puzzle's snapshot records of a search, or null if it is not one that the grader accepts. */
function snapshot(puzzle, search) {
  const text = readFileSync(`expected/${puzzle}.snap`, "utf8");
  if (search === "dfs") return { checked: text.match(/^dfs = .* checked = (\d+)/m)[1] };
  const row = { bfs: "bfs.reference", ids: "ids.reference", "ids:round": "ids.skip-round" }[search];
  if (!row) return null;
  const [checked, , expanded, created] = JSON.parse(text.match(new RegExp(`^${row} += (\\[.*?\\])`, "m"))[1]).map(String);
  // The snapshot's stack takes in every child, and the library's default IDS drops repeats first.
  return search === "ids" ? { checked, expanded } : { checked, expanded, created };
}

const counter = async (place, name) => (await place.locator(`[data-count=${name}]`).textContent()).replaceAll(",", "");

test("every page fits a phone, starts its figures and offers to run nothing", async () => {
  for (const name of pages) {
    await open(name, PHONE, async (page) => {
      const found = await page.evaluate(() => {
        for (const question of document.querySelectorAll("details")) question.open = true;
        const content = document.querySelector(".content");
        return {
          overflow: content.scrollWidth - content.clientWidth,
          dead: document.querySelectorAll("[data-figure]:not(.rh-on)").length,
          runButtons: document.querySelectorAll(".play-button").length,
          marks: content.textContent.match(/ANCHOR/g),
        };
      });
      assert.deepEqual(found, { overflow: 0, dead: 0, runButtons: 0, marks: null }, name);
    });
  }
});

test("every search ends on its snapshot's counts, and rewinds to none", async () => {
  const compared = new Set();
  await open("print", {}, async (page) => {
    for (const figure of await page.locator("[data-shows]").all()) {
      const [puzzle, ...searches] = (await figure.getAttribute("data-shows")).split(" ");
      const isGraph = (await figure.locator("[data-figure=graph]").count()) > 0;
      const press = (button) => figure.locator(`[data-go=${button}]`).click({ force: true });
      for (const [index, search] of searches.entries()) {
        if (!isGraph && searches.length > 1) await figure.locator(`[data-search="${index}"]`).click();
        const place = isGraph ? figure.locator(".rh-panel").nth(index) : figure;
        await press("start");
        assert.equal(await counter(place, "checked"), "0");
        await press("next");
        assert.equal(await counter(place, "checked"), "1");
        await press("end");
        for (const [name, count] of Object.entries(snapshot(puzzle, search) ?? {})) {
          if (isGraph && name !== "checked") continue;
          assert.equal(await counter(place, name), count, `${name} by ${search} on ${puzzle}`);
          compared.add(`${isGraph ? "graph" : "stepper"} ${puzzle} ${search}`);
        }
      }
    }
  });
  const graphs = ["test2", "test3", "test4"].flatMap((puzzle) => [`graph ${puzzle} bfs`, `graph ${puzzle} ids`]);
  for (const figure of [...graphs, "stepper test2 bfs", "stepper test2 dfs", "stepper test2 ids"]) {
    assert.ok(compared.has(figure), `the book has no ${figure}`);
  }
});

test("Run plays a search to its end", async () => {
  await open("bfs", {}, async (page) => {
    const figure = page.locator("[data-figure=search]");
    await figure.locator("[data-go=run]").click();
    await page.locator("[data-figure=search][aria-busy=false]").waitFor();
    assert.equal(await counter(figure, "checked"), snapshot("test2", "bfs").checked);
  });
});

test("page one's board is solved by mouse and keyboard, and its arrow keys turn no page", async () => {
  await open("index", {}, async (page) => {
    const truck = await page.locator(".rh-car[data-name=t1]").boundingBox();
    const [x, y] = [truck.x + truck.width / 2, truck.y + truck.height / 2];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y + truck.height / 3, { steps: 4 });
    await page.mouse.up();
    await page.locator(".rh-car[data-name=g]").press("ArrowRight");
    const expected = readFileSync("expected/test2.snap", "utf8").match(/^path = (.+)/m)[1];
    assert.equal(await page.locator(".rh-path code").textContent(), expected);
    assert.match(page.url(), /index\.html$/);
  });
});

test("without scripts, and in print, every figure is a still picture", async () => {
  for (const javaScriptEnabled of [false, true]) {
    await open("print", { javaScriptEnabled }, async (page) => {
      if (javaScriptEnabled) await page.emulateMedia({ media: "print" });
      const figures = await page.locator("[data-figure]").count();
      assert.ok(figures > 10);
      assert.equal(await page.locator("[data-figure]:has(.rh-board:visible)").count(), figures);
      assert.equal(await page.locator("[data-figure] [data-go]:visible").count(), 0);
    });
  }
});
