// End-to-end tests of examples/web in a headless browser.
//
// Usage: node play.cjs SERVER BROWSER [SCREENSHOT]
//
// SERVER is the compiled examples/web, and BROWSER is the executable of Chromium or Firefox. If
// SCREENSHOT is given, a picture of the game is saved to that file.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { chromium, firefox } = require("playwright-core");

const [serverPath, executablePath, screenshot] = process.argv.slice(2);

const twoMoves = "#board=1+2+3/4+0+6/7+5+8"; // solved by the up and left keys
const oneMove = "#board=1+2+3/4+5+6/7+0+8"; // solved by the left key

// A Player drives the game's page. Each method that acts waits until the game has finished responding.
class Player {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }
  async idle() {
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50))); // for the action to start
    await this.page.waitForSelector("[aria-busy=false]");
  }
  async act(action) {
    await action;
    await this.idle();
  }
  open(address = "") { return this.act(this.page.goto(this.url + address)); }
  reload() { return this.act(this.page.reload()); }
  back() { return this.act(this.page.evaluate(() => history.back())); }
  click(selector) { return this.act(this.page.click(selector)); }
  async press(...keys) {
    for (const key of keys) await this.act(this.page.keyboard.press(key));
  }
  async choose(menu, label) {
    await this.page.focus(menu);
    await this.act(this.page.selectOption(menu, { label }));
  }
  async followHint() {
    await this.press("h");
    await this.click(".hinted");
  }
  text(selector) { return this.page.textContent(selector); }
  waitForText(selector, hasText) { return this.page.locator(selector, { hasText }).waitFor(); }
  board() { return this.page.getAttribute("#board", "aria-label"); }
  menus() {
    return this.page.$$eval("select", (menus) => menus.map((menu) => menu.selectedOptions[0].text).join(", "));
  }
  async state() {
    return [await this.board(), await this.text("header"), await this.text("#title"), await this.menus()];
  }
}

// Each test starts with a new page and empty storage.
const tests = {
  async "a hint is followed and undone"(player, page) {
    await player.open("#daily=2026-01-01");
    const start = await player.board();
    await player.press("h");
    assert.match(await player.text("#message"), /^Move \d+ \w+; \d+ to go/);
    if (screenshot) await page.screenshot({ path: screenshot });
    await player.click(".hinted");
    assert.equal(await player.text("#moves"), "1");
    await player.click("#undo");
    assert.equal(await player.text("#moves"), "0");
    assert.equal(await player.board(), start);
  },

  // This works only if the event loop runs during the search.
  async "Stop cancels a search"(player, page) {
    await player.open(`#board=${Array.from({ length: 49 }, (_, i) => (49 - i) % 49).join("+")}`);
    await page.evaluate(() => {
      document.getElementById("hint").click();
      setTimeout(() => document.getElementById("stop").click(), 50);
    });
    await player.waitForText("#message", "Stopped.");
  },

  async "keys play after a menu or a button was used"(player, page) {
    await player.open();
    const clickMenuOnly = async () => {
      await page.dispatchEvent("#size", "pointerdown");
      await page.focus("#size");
    };
    for (const use of [
      () => player.choose("#size", "3 × 3"), () => player.choose("#level", "Hard"), () => player.click("#deal"), clickMenuOnly,
    ]) {
      await use();
      const [address, menus] = [page.url(), await player.menus()];
      await player.press("ArrowDown", "ArrowUp");
      assert.notEqual(await player.text("#moves"), "0");
      await player.press("h", "Space");
      assert.match(await player.text("#message"), /^Move/);
      assert.deepEqual([page.url(), await player.menus()], [address, menus]);
    }
  },

  async "a game survives a reload and a later visit"(player, page) {
    await player.open();
    const start = await player.board();
    await player.followHint();
    await player.followHint();
    const state = await player.state();
    await player.reload();
    assert.deepEqual(await player.state(), state);
    await page.goto("about:blank");
    await player.open();
    assert.deepEqual(await player.state(), state);
    await player.press("u", "u");
    assert.equal(await player.board(), start);
  },

  async "damaged or refused storage does not stop the game"(player, page) {
    await player.open(twoMoves);
    await page.evaluate(() => localStorage.setItem(`npuzzle:${location.hash.slice(1)}`, '{"History":["U","U"]}'));
    await player.reload();
    assert.equal(await player.text("#moves"), "0");
    await page.evaluate(() => { Storage.prototype.setItem = () => { throw new Error("full"); }; });
    await player.press("ArrowUp", "ArrowLeft");
    assert.match(await player.text("#message"), /^Solved/);
    assert.ok(await page.isVisible("#unsaved"));
  },

  async "a browser without storage says that the game will not be kept"(player, page) {
    await player.open(twoMoves);
    assert.ok(await page.isHidden("#unsaved"));
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get() { throw new Error("off"); } }));
    await player.reload();
    await player.press("ArrowUp");
    assert.equal(await player.text("#moves"), "1");
    assert.ok(await page.isVisible("#unsaved"));
    assert.match(await player.text("#unsaved"), /will not be kept/);
  },

  async "tabs on one game follow each other"(player, page) {
    await player.open(twoMoves);
    await player.press("ArrowDown", "ArrowUp");
    const second = new Player(await page.context().newPage(), player.url);
    await second.open(twoMoves);
    await second.press("ArrowUp", "ArrowLeft");
    await page.bringToFront();
    await player.waitForText("#message", "Solved in 4 moves.");
    await player.press("h");
    await player.reload();
    assert.equal(await player.text("#message"), "Solved in 4 moves.");
  },

  async "a tab that missed a change does not erase it"(player, page) {
    await player.open(twoMoves);
    await page.evaluate(() => localStorage.setItem(`npuzzle:${location.hash.slice(1)}`, '{"History":["D"]}'));
    await player.press("ArrowLeft");
    await player.reload();
    assert.equal(await player.text("#message"), "Solved in 2 moves: par!");
  },

  async "an action that changes nothing saves nothing"(player, page) {
    await player.open(oneMove);
    await player.waitForText("#par", "1");
    await page.evaluate(() => { window.saves = 0; Storage.prototype.setItem = () => { window.saves++; }; });
    await player.press("h", "u", "ArrowUp", "Escape");
    await player.click("#restart");
    assert.equal(await page.evaluate(() => window.saves), 0);
  },

  async "New does not deal a saved game again"(player, page) {
    await player.open();
    await player.choose("#size", "3 × 3");
    await player.choose("#level", "Easy");
    const addresses = new Set();
    for (let i = 0; i < 50; i++) { // of 116 boards
      await player.press("n");
      addresses.add(page.url());
    }
    assert.equal(addresses.size, 50);
  },

  async "only 100 games are kept, and those with moves longest"(player, page) {
    await player.open();
    await page.evaluate(() => {
      localStorage.setItem("another program", "its data");
      for (let i = 0; i < 120; i++) {
        localStorage.setItem(`npuzzle:game${i}`, JSON.stringify({ History: i < 110 ? ["U"] : [], SavedAt: i }));
      }
    });
    await player.click("#deal");
    const kept = Array.from({ length: 99 }, (_, i) => `game${i + 11}`).concat("last", new URL(page.url()).hash.slice(1));
    const keys = await page.evaluate(() => Object.keys(localStorage));
    assert.deepEqual(keys.sort(), kept.map((key) => `npuzzle:${key}`).concat("another program").sort());
  },

  async "undoing Solve's moves, or a restart, clears its help"(player) {
    await player.open(twoMoves);
    await player.press("ArrowUp", "s", "u", "ArrowLeft");
    assert.equal(await player.text("#message"), "Solved in 2 moves: par!");
    await player.press("u", "u", "s", "u", "ArrowLeft");
    assert.match(await player.text("#message"), /solver's help/);
    await player.click("#restart");
    await player.reload();
    assert.equal(await player.text("#moves"), "0");
    await player.press("ArrowUp", "ArrowLeft");
    assert.equal(await player.text("#message"), "Solved in 2 moves: par!");
  },

  async "a menu or a button that is used by keyboard keeps the focus"(player, page) {
    await player.open();
    await page.focus("#size");
    await player.press("ArrowDown", "ArrowDown");
    assert.deepEqual([await player.menus(), await player.text("#moves")], ["6 × 6, Fair", "0"]);
    await player.open(twoMoves);
    await page.focus("#undo");
    await player.press("ArrowDown", "ArrowLeft", "Enter", "Enter");
    assert.equal(await player.text("#moves"), "0");
  },

  async "tomorrow's daily is refused, and yesterday's points to today's"(player, page) {
    const date = (days) => new Date(Date.now() + days * 864e5).toISOString().slice(0, 10);
    await player.open(`#daily=${date(1.01)}`);
    assert.equal(await player.text("#message"), "That link's daily puzzle is not out yet, so here is a new game.");
    await player.open(`#daily=${date(-1)}`);
    await player.followHint();
    await page.goto("about:blank");
    await player.open();
    assert.equal(await player.text("#moves"), "1");
    assert.match(await player.text("#message"), /^Today has a new puzzle/);
    await player.click("#daily");
    assert.equal(await player.text("#message"), "");
  },

  async "the page is also at index.html"(player) {
    await player.open(`index.html${oneMove}`);
    await player.waitForText("#par", "1");
  },

  async "Back returns to the previous game"(player) {
    await player.open();
    await player.followHint();
    const state = await player.state();
    for (const leave of [() => player.click("#deal"), () => player.click("#daily"), () => player.choose("#size", "5 × 5")]) {
      await leave();
      assert.notEqual(await player.board(), state[0]);
      await player.back();
      assert.deepEqual(await player.state(), state);
    }
  },

  async "the menus describe the board"(player, page) {
    await player.open();
    await player.choose("#size", "6 × 6");
    await player.choose("#level", "Hard");
    await player.reload();
    assert.equal(await player.menus(), "6 × 6, Hard");
    await page.evaluate(() => localStorage.clear()); // as if the link were opened by someone else
    await player.reload();
    await player.waitForText("#par", "80");
    assert.equal(await player.menus(), "6 × 6, Hard");
    await player.click("#daily");
    assert.equal(await player.menus(), "4 × 4, Fair");
    await player.open(`#board=${Array.from({ length: 62 }, (_, i) => i + 1).join("+")}+0+63`);
    assert.equal(await player.menus(), "8 × 8, Other");
    await player.click("#deal");
    assert.equal(await player.menus(), "4 × 4, Fair");
  },

  async "a click on the old board does not cancel a deal"(player, page) {
    await player.open(twoMoves);
    await player.act(page.evaluate(() => {
      const tiles = [...document.querySelectorAll("#board div")];
      const size = document.getElementById("size");
      size.value = "5";
      size.dispatchEvent(new Event("change"));
      for (const tile of tiles) tile.click();
    }));
    assert.equal(await page.locator("#board div").count(), 24);
    assert.equal(await player.text("#moves"), "0");
  },

  async "a choice made while loading is dealt"(player, page) {
    let finishLoading;
    const chosen = new Promise((resolve) => { finishLoading = resolve; });
    await page.route("**/game.wasm", (route) => chosen.then(() => route.continue()));
    await page.goto(player.url + twoMoves, { waitUntil: "domcontentloaded" });
    await page.selectOption("#size", "5");
    finishLoading();
    await player.waitForText("#par", "34");
    await player.idle();
    assert.equal(await player.menus(), "5 × 5, Fair");
  },

  async "a bad address deals a new game and says why"(player, page) {
    for (const [address, problem] of [
      [`#board=${encodeURIComponent("1 2 3/4 5 6/7 0 <b>8")}`, "board is incomplete or mistyped"],
      ["#board=2+1+3/4+5+6/7+8+0", "board is impossible to solve"],
      ["#board=1+2+3/4+5+6/7+8+0", "board is already solved"],
      [`#board=${Array.from({ length: 81 }, (_, i) => i).join("+")}`, "board is larger than 8 × 8"],
      ...["1 2/0 3 costs heavy", "1 1/0 3 -> 1 1/3 0", "1 2/0 3 -> * */3 *"].map((board) => [
        `#board=${encodeURIComponent(board)}`, "board has tile costs, repeated tiles or a partial goal, which this page cannot play",
      ]),
      ["#daily=soon", "date is incomplete or mistyped"],
    ]) {
      await player.open(address);
      assert.equal(await player.text("#message"), `That link's ${problem}, so here is a new game.`);
      assert.equal(await player.text("#par"), "26");
      assert.equal(await page.locator(".won").count(), 0);
    }
  },

  async "the par is computed, whatever the address says"(player) {
    await player.open(`${twoMoves}&par=4`);
    await player.waitForText("#par", /^2$/);
    await player.press("ArrowDown", "ArrowUp", "ArrowUp", "ArrowLeft");
    assert.equal(await player.text("#message"), "Solved in 4 moves.");
    await player.press("u", "u", "u", "u", "ArrowUp", "ArrowLeft");
    assert.equal(await player.text("#message"), "Solved in 2 moves: par!");
  },

  async "the daily puzzle is named, with its UTC date"(player, page) {
    await player.open();
    await player.click("#daily");
    assert.match(page.url(), /#daily=\d{4}-\d\d-\d\d$/);
    await player.open("#daily=2026-03-09");
    await player.followHint();
    await player.reload();
    assert.equal(await player.text("#title"), "Daily puzzle, 9 March 2026 (UTC)");
    await player.click("#deal");
    assert.equal(await player.text("#title"), "");
  },

  async "Solve is not praised, and Esc on its last move keeps the result"(player, page) {
    await player.open(twoMoves);
    await page.evaluate(() => {
      const board = document.getElementById("board");
      new MutationObserver(() => {
        if (board.matches(".won")) setTimeout(() => document.getElementById("stop").click());
      }).observe(board, { attributeFilter: ["class"] });
    });
    await player.click("#solve");
    await player.idle();
    assert.equal(await player.text("#message"), "Finished with the solver's help, in 2 moves.");
  },

  async "a stray click erases neither a hint nor a result"(player, page) {
    await player.open(oneMove);
    await player.press("h");
    await player.click("[data-tile='1']");
    assert.equal(await player.text("#message"), "Move 8 left; 1 to go.");
    assert.equal(await player.text(".hinted"), "8");
    await player.press("u");
    assert.equal(await page.locator(".hinted").count(), 0);
    await player.press("ArrowLeft");
    await player.click("[data-tile='8']");
    await player.press("ArrowDown", "h", "s", "Escape");
    assert.equal(await player.text("#message"), "Solved in 1 move: par!");
  },

  async "capital letters work"(player) {
    await player.open(twoMoves);
    await player.press("H");
    assert.match(await player.text("#message"), /^Move/);
    await player.press("U");
    assert.equal(await player.text("#message"), "Nothing to undo.");
  },

  async "an unusual goal is named and shown"(player, page) {
    for (const [board, name, tiles] of [
      ["2 8 3/1 6 4/7 0 5 -> spiral", "a spiral", "1 2 3\n8   4\n7 6 5\n"],
      ["1 0/2 3 -> first", "the gap first", "  1\n2 3\n"],
      ["3 1/2 0 -> 3 1/0 2", "this pattern", "3 1\n  2\n"],
    ]) {
      await player.open(`#board=${encodeURIComponent(board)}`);
      assert.ok(await page.isVisible("#goal"));
      assert.deepEqual([await player.text("#goal-name"), await player.text("#goal-tiles")], [name, tiles]);
    }
    await player.click("#deal");
    assert.ok(await page.isHidden("#goal"));
  },

  async "a file that fails to load is reported"(player, page) {
    for (const file of ["game.wasm", "wasm_exec.js"]) {
      await page.route(`**/${file}`, (route) => route.abort());
      await page.goto(player.url);
      await player.waitForText("#message", "could not run");
    }
  },

  async "everything fits on a phone, and the board and buttons stay still"(player, page) {
    await player.open("#daily=2026-09-30");
    for (const [width, height] of [[320, 568], [360, 640], [568, 320], [844, 390]]) {
      await page.setViewportSize({ width, height });
      const layout = (moves, message) => page.evaluate(([moves, message]) => {
        document.getElementById("moves").textContent = moves;
        document.getElementById("message").textContent = message;
        const box = (element) => element.getBoundingClientRect();
        const naturalWidth = (element) => {
          const copy = document.body.appendChild(element.cloneNode(true));
          const { width } = box(copy);
          copy.remove();
          return width;
        };
        const isClipped = (element) => box(element).right > innerWidth || box(element).bottom > innerHeight ||
          element.id !== "board" && box(element).width < naturalWidth(element) - 1;
        const clipped = [...document.querySelectorAll("#board, select, button")].filter(isClipped).map(({ id }) => id);
        const header = document.querySelector("header");
        if ([header, ...header.children].some((element) => element.scrollWidth > element.clientWidth)) clipped.push("header");
        return { clipped, boxes: ["board", "undo"].map((id) => box(document.getElementById(id)).toJSON()) };
      }, [moves, message]);
      const before = await layout("0", "");
      assert.deepEqual(before.clipped, [], `at ${width}x${height}`);
      assert.deepEqual(await layout("1000", "Finished with the solver's help, in 1000 moves."), before);
    }
  },
};

async function runTests(browser, url) {
  for (const [name, test] of Object.entries(tests)) {
    const context = await browser.newContext({ viewport: { width: 360, height: 640 } });
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    try {
      await test(new Player(page, url), page);
      assert.deepEqual(errors, []);
      console.log(`ok    ${name}`);
    } catch (error) {
      console.error(`FAIL  ${name}\n`, error);
      process.exitCode = 1;
    }
    await context.close();
  }
}

async function main() {
  const server = spawn(serverPath, ["-port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  let browser;
  try {
    // The server prints its URL once it is listening.
    const exited = once(server, "exit").then(() => [""]);
    const [banner] = await Promise.race([once(server.stdout, "data"), exited]);
    console.log(String(banner).trim());
    browser = executablePath.includes("firefox")
      ? await firefox.launch({ executablePath, channel: "moz-firefox" }) // an ordinary build, through WebDriver BiDi
      : await chromium.launch({ executablePath });
    await runTests(browser, String(banner).match(/http:\S+/)[0]);
  } finally {
    server.kill();
    await browser?.close();
  }
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
