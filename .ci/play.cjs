// An end-to-end test of examples/web in headless Chromium.
//
// Usage: node play.cjs SERVER CHROMIUM [SCREENSHOT]
//
// SERVER is the compiled examples/web, and CHROMIUM is the browser's executable. If SCREENSHOT is
// given, a picture of the game is saved to that file.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { chromium } = require("playwright-core");

const [serverPath, executablePath, screenshot] = process.argv.slice(2);

async function play(page, url) {
  const board = () => page.getAttribute("#board", "aria-label");
  const waitForText = (selector, hasText) => page.locator(selector, { hasText }).waitFor();
  const waitUntilIdle = () => page.waitForSelector("[aria-busy=false]");

  // A new game is stored in the URL, so it survives a reload.
  await page.goto(url);
  await waitForText("#par", "26");
  const dealt = await board();
  await page.reload();
  await waitForText("#par", "26");
  assert.equal(await board(), dealt);
  const fits = await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
  assert.ok(fits, "the page is wider than a phone's screen");
  await page.click("#daily");
  await waitForText("#message", "The puzzle of");

  // Ask for a hint, make the suggested move, and undo it.
  const daily = await board();
  await page.keyboard.press("h");
  await waitForText("#message", /^Move \d+ \w+; \d+ to go/);
  if (screenshot) await page.screenshot({ path: screenshot });
  await page.click(".hinted");
  await waitForText("#moves", "1");
  await page.click("#undo");
  await waitForText("#moves", "0");
  assert.equal(await board(), daily);

  // The Stop button cancels a search. That works only if the event loop runs during the search.
  await page.selectOption("#size", "6");
  await waitForText("#par", "40");
  const reversed = Array.from({ length: 49 }, (_, i) => (49 - i) % 49).join("+");
  await page.goto(`${url}#board=${reversed}`);
  await waitForText("#par", "?");
  await waitUntilIdle();
  await page.evaluate(() => {
    document.getElementById("hint").click();
    setTimeout(() => document.getElementById("stop").click(), 50);
  });
  await waitForText("#message", "Stopped.");

  // Solve one board with the arrow keys, and another with the Solve button.
  await page.goto(`${url}#board=1+2+3/4+0+6/7+5+8&par=2`);
  await waitForText("#par", /^2$/);
  await page.focus("#board");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowLeft");
  await waitForText("#message", "Solved in 2 moves: par!");
  await page.selectOption("#level", "Easy");
  await waitForText("#par", "8");
  await page.click("#solve");
  await waitForText("#message", "Solved in 8 moves");

  // An error message that quotes the URL displays it as text, not as HTML.
  await page.goto(`${url}#board=${encodeURIComponent("1 2 3/4 5 6/7 0 <b>8")}`);
  await waitForText("#message", "cannot be played");
  assert.match(await page.textContent("#message"), /<b>/);
}

async function main() {
  const server = spawn(serverPath, ["-port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  let browser;
  try {
    // The server prints its URL once it is listening.
    const exited = once(server, "exit").then(() => [""]);
    const [banner] = await Promise.race([once(server.stdout, "data"), exited]);
    console.log(String(banner).trim());
    browser = await chromium.launch({ executablePath });
    const page = await browser.newPage({ viewport: { width: 360, height: 640 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await play(page, String(banner).match(/http:\S+/)[0]);
    assert.deepEqual(errors, []);
    console.log("The browser test passed.");
  } finally {
    server.kill();
    await browser?.close();
  }
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
