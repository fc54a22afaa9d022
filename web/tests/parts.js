// Parts of the page that several files of tests look at.

export const box = (player) => player.field("Clues, as posted or typed");
export const verdict = ({ page }) => page.locator(".answer:not([aria-busy]) h2").first();
export const marksOf = (row) =>
  row.locator(".marked").evaluateAll((pegs) => pegs.map((peg) => peg.dataset.mark));
