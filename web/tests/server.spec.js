// What only the served page has to do. The Rust tests cover the server by itself.

import { execFileSync } from "node:child_process";

import { expect, test } from "./fixtures.js";
import { BINARY } from "./hosts.js";

test("the page and the terminal play one game", async ({ player, page, hosted }) => {
  await player.startWithSecret("RGWB");
  await player.guess("RROO");
  const output = execFileSync(BINARY, ["play", "--resume"], { env: hosted.env, input: "YYGG\n" });
  expect(`${output}`).toContain("Guess  1: RROO exact:1 correct:0");
  await page.reload();
  await expect(player.rows).toContainText(["RROO", "YYGG"]);
});

test("a guess that cannot reach the server stays on the board", async ({
  player,
  page,
  hosted,
}) => {
  await player.go("");
  await hosted.stop();
  await page.keyboard.type("rroo\n");
  await expect(page.getByText("Pegwise does not answer.")).toBeVisible();
  await player.expectRow("RROO");
});

test("a search that keeps the player waiting shows a bar, and can be stopped", async ({
  player,
  page,
  browserName,
}) => {
  test.skip(browserName === "firefox", "Firefox does not show a test the body of a request.");
  await player.startWithSecret("RGWB");
  await page.route("**/api*", (route) => {
    const { type } = route.request().postDataJSON();
    if (!["next_hint", "review"].includes(type)) return route.fallback();
  });
  await page.locator(".ask-hint").click();
  await player.button("Stop").click();
  await expect(page.getByText("You stopped it before it was done.")).toBeVisible();

  await player.guess("RGWB");
  await page.evaluate(() => (location.hash = "#/review"));
  await expect(player.heading("Review")).toBeVisible();
  const bar = page.getByRole("progressbar", { name: "Still working" });
  await expect(bar).toBeVisible();
  await player.expectAccessible();
  await player.button("Stop").click();
  await expect(page.getByText("You stopped it before it was done.")).toBeVisible();
  await expect(bar).toBeHidden();
});

test("a lesson, a rated puzzle and the computer's guess can be stopped too", async ({
  player,
  page,
  browserName,
}) => {
  test.skip(browserName === "firefox", "Firefox does not show a test the body of a request.");
  await player.go("");
  await page.evaluate(async () => {
    const { ask } = await import("./js/session.js");
    await ask({ type: "start", mode: { kind: "breaker" }, key: "00000000000000aa" });
  });
  await page.route("**/api*", (route) => {
    const { type } = route.request().postDataJSON();
    if (!["learn", "ladder", "propose"].includes(type)) return route.fallback();
  });
  for (const view of ["learn", "ladder", "play/00000000000000aa"]) {
    await page.evaluate((view) => (location.hash = `#/${view}`), view);
    await player.button("Stop").click();
    await expect(page.getByText("You stopped it before it was done.")).toBeVisible();
    await expect(player.button("Try again")).toBeVisible();
  }
});

for (const module of ["router.js", "server.js"]) {
  test(`if ${module} does not download, it can be tried again`, async ({ player, page }) => {
    await page.route(`**/js/${module}`, (route) => route.abort(), { times: 1 });
    await page.goto(player.url);
    await expect(page.getByText("Part of Pegwise did not download.")).toBeVisible();
    await player.expectAccessible();
    await player.button("Try again").click();
    await expect(player.heading("Random secret")).toBeVisible();
  });
}
