// Drives the reports that reports.rs had the grader write into the current folder.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, visit } from "./launch.mjs";

const browser = await launch();
after(() => browser.close());

const { submissions } = JSON.parse(readFileSync("grades.json"));
const [hostile, correct, longWay, held] = submissions;
const names = (page) => page.locator("#students tbody th:visible a").allTextContents();

test("the class report has the held first, and sorts and finds", () =>
  visit(browser, "index.html", {}, async (page) => {
    const order = async (...wanted) => assert.deepEqual(await names(page), wanted.map((one) => one.name));
    assert.equal(await page.locator("section").first().getAttribute("id"), "held");
    await order(hostile, held, correct, longWay);
    await page.getByRole("button", { name: "Score" }).click();
    await order(hostile, held, longWay, correct);
    await page.getByRole("button", { name: "Score" }).click();
    await order(correct, longWay, hostile, held);
    await page.getByRole("searchbox").fill("LONG");
    await order(longWay);
    assert.ok((await page.textContent("#mistakes")).includes(longWay.mistakes[0]));
  }));

const phone = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
test("each name leads to a page that fits a phone and names nobody else", () =>
  visit(browser, "index.html", phone, async (page) => {
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    for (const { name } of submissions) {
      assert.equal(await width(), 360);
      await page.locator("#students").getByRole("link", { name, exact: true }).click();
      await page.waitForURL(/feedback/);
      assert.equal(await page.textContent("h1"), name);
      assert.equal(await width(), 360);
      assert.equal(await page.locator("img").count(), 0);
      const text = await page.textContent("main");
      for (const other of [longWay, hostile, held]) assert.equal(text.includes(other.name), other.name === name);
      await page.goBack();
    }
  }));

test("a program's output stays text", () =>
  visit(browser, hostile.feedback_page, {}, async (page) => {
    assert.ok((await page.textContent("pre")).includes(`</pre>${hostile.name}`));
  }));

test("a student's path steps to where it leaves the expected one", () =>
  visit(browser, longWay.feedback_page, {}, async (page) => {
    const figure = page.locator(".rh-on").first();
    assert.equal(await figure.isVisible(), false, "it is folded away beneath its finding");
    await page.locator(".cases a", { hasText: "not-shortest" }).first().click();
    const boards = () => figure.locator(".rh-board").evaluateAll((all) => new Set(all.map((one) => one.dataset.offsets)).size);
    await figure.locator("[data-go=end]").click();
    await figure.locator("[data-go=difference]").click();
    assert.equal(await boards(), 1);
    await figure.locator("[data-go=next]").click();
    assert.equal(await boards(), 2);
  }));
