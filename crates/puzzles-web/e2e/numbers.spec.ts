import { button, expect, field, menu, open, result, test, verdict } from "./page.ts";

test("the 24 game is set as mathematics, with its steps", async ({ page }) => {
  await page.goto("./");
  await expect(verdict(page)).toContainText("Solved");
  const answer = page.getByRole("group", { name: "Answer" });
  await expect(answer).toHaveText("24=83−83");
  await expect(answer.locator("mfrac mfrac")).toHaveText("83");
  await expect(result(page).getByRole("listitem")).toHaveText(["8÷3=83", "3−83=13", "8÷13=24"]);

  await field(page, "Numbers").fill("1 1 1 1");
  await expect(verdict(page)).toContainText("Impossible");
});

test("every game opens on an example that has answers", async ({ page }) => {
  await open(page, "numbers/solve");
  for (const [game, title] of [
    ["Countdown", "Solved"],
    ["Four fours", "Reached 101 of 101 targets"],
    ["Krypto", "Solved"],
    ["Year game", /Reached [1-9]\d* of 100 targets/],
    ["Tchisla", /Solved with \d copies/],
  ] as const) {
    await page.getByRole("radio", { name: game }).check();
    await expect(verdict(page)).toContainText(title);
  }
});

test("only a proof is called impossible", async ({ page }) => {
  await open(page, "numbers/solve", { rules: "classic", numbers: "1 1", targets: "4711" });
  await expect(verdict(page)).toContainText("Not found");
  await expect(result(page)).toContainText("The search was bounded");
});

test("a table opens the steps of a row, and grows on request", async ({ page }) => {
  await open(page, "numbers/solve", { numbers: "1 2 3 4", targets: "1..200" });
  await expect(verdict(page)).toContainText("The first gap is 29");
  const rows = page.locator(".answers > li");
  await expect(rows.nth(28)).toHaveText("29 impossible");
  await rows.nth(35).locator("summary").click();
  await expect(rows.nth(35).getByRole("listitem")).toHaveCount(3);
  await button(page, /Show more/).click();
  await expect(rows).toHaveCount(200);
});

test("the rules can be changed, and an operation added", async ({ page }) => {
  await open(page, "numbers/solve", { numbers: "4 10", targets: "7" });
  await expect(verdict(page)).toContainText("Impossible");
  await page.getByText("Change the rules").click();
  const own = field(page, "Operations of your own");
  await own.fill("avg(a, b) = (a + c) / 2");
  await expect(own).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator("#define-note mark")).toHaveText("c");
  await own.fill("avg(a, b) = (a + b) / 2");
  await expect(page.getByRole("group", { name: "Answer" })).toHaveText(/7=avg\((4,10|10,4)\)/);

  await field(page, "Target").fill("40");
  await expect(page.getByRole("group", { name: "Answer" })).toContainText("×");
  await page.getByRole("checkbox", { name: /^mul/ }).uncheck();
  await expect(verdict(page)).toContainText("Impossible");
});

test("an error is shown at its field", async ({ page }) => {
  await open(page, "numbers/solve");
  await field(page, "Numbers").fill("3 3 eight");
  await expect(field(page, "Numbers")).toHaveAccessibleDescription(/eight/);
  await expect(field(page, "Target")).toHaveAttribute("aria-invalid", "false");
});

test("an answer is marked, also as steps", async ({ page }) => {
  await open(page, "numbers/check");
  await expect(verdict(page)).toHaveText("Correct");
  await field(page, "Answer").fill("4 x 6");
  await expect(verdict(page)).toContainText(/Not correct.*unused/);
  await field(page, "Numbers").fill("7 1 3");
  await field(page, "Answer").fill("7+1=8\n8x3=24");
  await expect(verdict(page)).toHaveText("Correct");
  await field(page, "Answer").fill("(7 + 1 x 3");
  await expect(field(page, "Answer")).toHaveAttribute("aria-invalid", "true");
});

test("a worksheet prints alone, with its key on a page of its own", async ({ page }) => {
  await open(page, "numbers/worksheet");
  await field(page, "Puzzles").fill("6");
  await menu(page, "Level").selectOption("Hard");
  const [sheet, key] = [page.getByRole("article").first(), page.getByRole("article").last()];
  await expect(sheet.getByRole("listitem")).toHaveCount(6);
  await expect(sheet.locator("math")).toHaveText(Array<string>(6).fill("24="));
  await expect(key.locator("math")).toHaveText(Array<RegExp>(6).fill(/^24=.{4,}/));

  const before = await sheet.innerText();
  await button(page, "Deal again").click();
  await expect(sheet).not.toHaveText(before, { useInnerText: true });

  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("banner")).toBeHidden();
  await expect(key).toBeVisible();
  expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
});
