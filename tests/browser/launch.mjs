// Starts Chromium for the browser tests, and fails a test whose page misbehaves.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** The Chromium on PATH, with its own calls to the network turned off. Close it when done. */
export function launch() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({
    executablePath: places.find(existsSync),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/**
 * Opens the file at `path` and hands the page to `use`. Then fails if the page logged an error,
 * threw one, opened a dialog or asked for anything but a local file.
 *
 * `options` are Playwright's: `viewport`, `colorScheme`, `hasTouch`, `javaScriptEnabled`.
 */
export async function visit(browser, path, options, use) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => {
    faults.push(`a dialog said ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.route(/^https?:/, (route) => {
    faults.push(`asked for ${route.request().url()}`);
    return route.abort();
  });
  try {
    await page.goto(pathToFileURL(path).href);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, [], path);
  }
}
