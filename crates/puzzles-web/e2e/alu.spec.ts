import { button, expect, field, menu, open, result, test, verdict } from "./page.ts";

test("the example has both answers, conditions and a picture", async ({ page }) => {
  await open(page, "alu");
  await expect(verdict(page)).toHaveText("50,176 inputs are accepted");
  await expect(page.locator(".figure")).toHaveText(["74998749899919", "11621116123319"]);
  await expect(result(page).getByRole("listitem").first()).toContainText("d3 = d2 + 5");
  await expect(page.locator(".diagram svg")).toContainText("d12 = d1 + 2");
});

test("a number that is rejected names its condition and line", async ({ page }) => {
  await open(page, "alu");
  const trial = page.getByRole("region", { name: "Trial" });
  await field(page, "Try a number").fill("74898749899919");
  await expect(trial.getByRole("listitem")).toHaveText([
    "d3 = d2 + 5 fails on line 43d2 is 4, d3 is 8",
  ]);
  await trial.getByRole("button", { name: "line 43" }).click();
  const selected = await field(page, "Program").evaluate((area: HTMLTextAreaElement) =>
    area.value.slice(area.selectionStart, area.selectionEnd),
  );
  expect(selected).toBe("eql x w");

  await button(page, "Try the Smallest").click();
  await expect(trial.getByRole("status")).toHaveText("Accepted");
});

test("a pasted program is solved, and its error points at the line", async ({ page }) => {
  await open(page, "alu");
  await field(page, "Program").fill("inp x\ninp z\nadd x 4\neql z x\neql z 0");
  await expect(page.locator(".figure")).toHaveText(["59", "15"]);
  await field(page, "Program").fill("inp z\nadd z 1");
  await expect(verdict(page)).toHaveText("No input is accepted");
  await field(page, "Program").fill("inp x\nsub x 4");
  await expect(field(page, "Program")).toHaveAccessibleDescription(/^Line 2: /);
  await expect(page.locator(".gutter .mark")).toHaveText("2");
});

test("options reach the solver", async ({ page }) => {
  await open(page, "alu");
  await menu(page, "Examples").selectOption("The check digit of an ISBN");
  await expect(verdict(page)).toHaveText("909,090,910 inputs are accepted");
  await page.getByText("Options (changed)").click();
  await field(page, "Fixed digits").fill("030640615?");
  await expect(page.locator(".figure")).toHaveText(["0306406152", "0306406152"]);
});
