import { expect, test } from "./fixtures.js";

test("the explorer computes a strategy, and walks its tree", async ({ player, page }) => {
  await player.go("explorer");
  await player.fill({ Method: "knuth" });
  await player.button("Compute").click();
  await expect(page.locator(".figures")).toContainText("5,801");
  await player.button(/^1\sexact, 0\smisplaced/).click();
  await expect(page.getByText("256 codes fit")).toBeVisible();
  await page.reload();
  await expect(page.getByText("256 codes fit")).toBeVisible();
  await player.button(/^Back to guess 1/).click();
  await expect(page.getByText("1,296 codes fit")).toBeVisible();
});

test("a long search shows its progress, and can be stopped", async ({ player, page }) => {
  await player.go("explorer");
  await player.fill({ Board: "super", Method: "best", Time: "120" });
  await player.button("Compute").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.\d/);
  await player.button("Stop").click();
  await expect(player.button("Compute")).toBeFocused();
  await player.fill({ Board: "classic", Method: "optimal" });
  await player.button("Compute").click();
  await expect(page.locator(".figures")).toContainText("5,625");
});
