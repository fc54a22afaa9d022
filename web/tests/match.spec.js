// A match for two, and several players on one device.

import { once } from "node:events";
import { readFile } from "node:fs/promises";

import { CHROMIUM } from "./browsers.js";
import { Player, expect, test } from "./fixtures.js";
import { startServer, startSite } from "./hosts.js";

const MARKUP = `<img src=x onerror="alert(1)">`;

const score = (player) => player.page.getByRole("list", { name: "Score" }).locator("b");

async function startMatch(player, opponent, fields) {
  await player.go("match");
  await player.page.getByRole("radio", { name: opponent }).check();
  await player.fill(fields);
  await player.button("Start").click();
}

async function makeCode(player, code) {
  await expect(player.button("Confirm")).toBeVisible();
  await player.page.keyboard.type(`${code}\n`);
  await expect(player.button("Confirm")).toBeHidden();
}

/** Ends a leg with its last guess, which takes the board in play away. */
async function breakCode(player, ...guesses) {
  await expect(player.button("Submit")).toBeVisible();
  await player.guess(...guesses);
  await expect(player.button("Submit")).toBeHidden();
}

test.use({ viewport: { width: 360, height: 640 } });

test("two play a whole match at one phone, with a reload in the middle", async ({
  player,
  page,
}) => {
  await startMatch(player, "Someone here", { "Your name": "Ann", "Their name": MARKUP });
  await expect(page.locator(".opening")).toContainText(`${MARKUP}, look away.`);
  await page.keyboard.type("wbgw");
  await expect(page.locator(".slot .peg")).toHaveCount(4);
  await expect(page.locator(".slot .peg").first()).toBeHidden();
  await player.button("Peek").click();
  await expect(page.locator(".slot .peg").first()).toBeVisible();
  await player.expectAccessible();
  await player.button("Confirm").click();

  await expect(player.heading("Ann's code is hidden.")).toBeFocused();
  await page.reload();
  await player.button("Start guessing").click();
  await expect(player.button("Submit")).toBeInViewport({ ratio: 0.99 });
  await player.guess("RROO");
  await page.reload();
  await expect(player.rows).toHaveCount(1);
  await expect(score(player)).toHaveText(["1", "0"]);
  const kept = await page.evaluate(() => JSON.stringify(localStorage));
  expect((await page.content()) + kept).not.toMatch(/WBGW|white, blue, green/);

  // A guess whose answer is lost, and which is sent again, uses one row.
  await player.loseAnswerTo("match");
  await page.keyboard.type("yyyy\n");
  await expect(page.getByText("does not answer")).toBeVisible();
  await player.button("Submit").click();
  await expect(player.rows).toHaveCount(2);
  await breakCode(player, "WBGW");
  await player.button("Go on").click();
  await makeCode(player, "oooo");
  await player.button("Start guessing").click();
  await breakCode(player, "OOOO");

  await expect(player.heading("Ann wins, 3 to 1.")).toBeVisible();
  await expect(page.locator(".legs .muted:not(:empty)")).toHaveCount(2);
  await player.expectAccessible();
  await player.link("Review of Ann, round 1").click();
  await expect(page.locator("h1")).toContainText("Review");
  await page.goBack();
  await player.button("Rematch").click();
  await expect(page.locator(".opening")).toContainText(`${MARKUP}, make a code.`);
  await expect(page.locator(".opening")).toBeVisible();
  await expect(score(player)).toHaveText(["0", "0"]);
  await player.go("match");
  await expect(player.link("Continue")).toHaveCount(1);
});

/** Up to the middle of the second leg, with the score at 2 to 1. */
async function playHalf(player) {
  await startMatch(player, "Someone here", { "Your name": "Ann", "Their name": "Bob" });
  await makeCode(player, "wbgw");
  await player.button("Start guessing").click();
  await breakCode(player, "RROO", "WBGW");
  await player.button("Go on").click();
  await makeCode(player, "oooo");
  await player.button("Start guessing").click();
  await expect(player.button("Submit")).toBeVisible();
  await player.guess("YYGG");
}

async function expectWholeMatch(player) {
  await expect(player.heading("Bob wins, 3 to 2.")).toBeVisible();
  await expect(player.rows).toContainText(["YYGG", "RRRR", "OOOO"]);
  await expect(player.page.locator(".legs .muted:not(:empty)")).toHaveCount(2);
  await expect(player.button("Rematch")).toBeVisible();
}

test("a match goes on after the server is killed", async ({ player, page, host, hosted }) => {
  test.skip(host !== "server", "The site has no server.");
  await playHalf(player);
  await hosted.kill();
  await page.keyboard.type("rrrr\n");
  await expect(page.getByText("does not answer")).toBeVisible();
  await hosted.restart();
  await player.button("Submit").click();
  await expect(player.rows).toHaveCount(2);
  await breakCode(player, "OOOO");
  await expectWholeMatch(player);
});

test("a match goes on after the browser is killed", async ({ playwright, hosted }, testInfo) => {
  async function openBrowser() {
    const profile = testInfo.outputPath("profile");
    const context = await playwright.chromium.launchPersistentContext(
      profile,
      CHROMIUM.launchOptions,
    );
    return { context, player: new Player(context.pages()[0], hosted.url) };
  }
  const first = await openBrowser();
  await playHalf(first.player);
  const protocol = await first.context.browser().newBrowserCDPSession();
  const { processInfo } = await protocol.send("SystemInfo.getProcessInfo");
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
  await once(first.context, "close");

  const { context, player } = await openBrowser();
  await player.go("match");
  await player.link("Ann against Bob, 2 to 1.").click();
  await breakCode(player, "RRRR", "OOOO");
  await expectWholeMatch(player);
  await context.close();
});

test("the computer breaks a code, and can be asked again after a failure", async ({
  player,
  page,
}) => {
  await startMatch(player, "The computer", { Strength: "best", Pegs: "3", Colors: "4" });
  await makeCode(player, "gyg");
  await player.loseAnswerTo("match");
  await player.button("Try again").click();
  await expect(player.heading("Computer broke the code")).toBeVisible();
  await player.button("Go on").click();
  await player.button("Give up").click();
  await page.getByRole("dialog").getByRole("button", { name: "Give up" }).click();
  await expect(player.heading("Computer wins, 11 to")).toBeVisible();
  await expect(page.getByText("plays perfectly")).toBeVisible();
  expect((await player.ask({ type: "players" })).players).toHaveLength(1);
});

for (const shares of [false, true]) {
  test(`a link passes between two browser profiles, on ${shares ? "one host" : "two hosts"}`, async ({
    player: ann,
    browser,
    host,
    hosted,
  }) => {
    const other = shares ? null : await (host === "server" ? startServer() : startSite());
    const profile = await browser.newContext();
    const bob = new Player(await profile.newPage(), (other ?? hosted).url);
    const linkOf = (player) => player.field("Link to send").inputValue();
    const routeOf = (link) => link.split("#/")[1];
    try {
      await startMatch(ann, "A friend by link", { "Your name": "Ann", "Their name": "Bob" });
      await makeCode(ann, "wbgw");
      const first = await linkOf(ann);
      expect(first).not.toMatch(/WBGW/i);
      await ann.expectAccessible();

      await bob.go(routeOf(first).slice(0, -3));
      await expect(bob.page.getByText("That link is damaged")).toBeVisible();
      await bob.go(routeOf(first));
      await breakCode(bob, "RROO", "WBGW");
      await bob.button("Go on").click();
      await makeCode(bob, "oooo");
      const second = await linkOf(bob);
      await bob.go(routeOf(first));
      await expect(bob.page.getByText("That link is old")).toBeVisible();

      await ann.fill({ "Link received": second });
      await ann.button("Open").click();
      await expect(ann.heading("Bob broke the code in 2 guesses")).toBeVisible();
      await ann.button("Go on").click();
      await breakCode(ann, "OOOO");
      await bob.go(routeOf(await linkOf(ann)));
      for (const player of [ann, bob])
        await expect(player.heading("Ann wins, 2 to 1.")).toBeVisible();
    } finally {
      await profile.close();
      await other?.stop();
    }
  });
}

test("each player has their own games, and a name stays text", async ({ player, page }) => {
  await player.startWithSecret("RGWB");
  await player.guess("RGWB");
  await player.go("stats");
  await expect(player.field("Player")).toHaveCount(0);
  await player.button("Add a player").click();
  await player.fill({ Name: MARKUP });
  await player.button("Add").click();
  await expect(player.field("Player")).toHaveValue(MARKUP);
  expect(await player.savedGames()).toEqual([]);

  await player.startWithSecret("OOOO");
  await player.guess("RRRR");
  await page.reload();
  expect(await player.savedGames()).toMatchObject([{ status: "playing" }]);
  await player.go("stats");
  await player.expectAccessible();
  await player.button("Remove").click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(player.field("Player")).toHaveCount(0);
  expect(await player.savedGames()).toMatchObject([{ status: "won" }]);
});

test("the new-game screen picks whose game it is, and an export bears their name", async ({
  player,
  page,
}) => {
  const name = "Zoë / 7b";
  await player.go("new");
  await expect(player.field("Player")).toHaveCount(0);
  await player.ask({ type: "add_player", name });
  await page.reload();
  await player.field("Player").selectOption(name);
  await expect(player.heading("New game")).toBeFocused();
  await player.expectAccessible();
  await player.startWithSecret("RGWB");
  await player.guess("RGWB");

  async function exported(button) {
    await player.go("stats");
    const saving = page.waitForEvent("download");
    await player.button(button).click();
    const download = await saving;
    return [download.suggestedFilename(), await readFile(await download.path(), "utf8")];
  }
  const [file, text] = await exported("Export JSON");
  expect(file).toBe("pegwise-Zoë-7b.json");
  expect(JSON.parse(text)).toMatchObject({ player: name, games: [{ moves: [{ guess: "RGWB" }] }] });
  expect((await exported("Export CSV"))[0]).toBe("pegwise-Zoë-7b.csv");

  await player.go("new");
  await player.field("Player").selectOption("Default player");
  await expect(player.heading("New game")).toBeFocused();
  const [own, games] = await exported("Export JSON");
  expect([own, JSON.parse(games).games]).toEqual(["pegwise-games.json", []]);
});
