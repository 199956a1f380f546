import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { AxeBuilder } from "@axe-core/playwright";

import { button, expect, field, menu, open, result, test, verdict } from "./page.ts";

const VIEWS = [
  "numbers/solve",
  "numbers/check",
  "numbers/worksheet",
  "tiles/solve",
  "tiles/watch",
  "tiles/play",
  "alu",
];

test("all of the page is under 1 MB compressed", () => {
  const entries = readdirSync("dist", { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  expect(files.some((file) => file.name.endsWith(".xz"))).toBe(true);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_000_000);
});

test("what was typed survives a reload, and a visit to another part", async ({ page }) => {
  await open(page, "numbers/solve");
  await field(page, "Numbers").fill("1 3 4 6");
  await page.reload();
  await expect(field(page, "Numbers")).toHaveValue("1 3 4 6");
  await page.getByRole("link", { name: "ALU" }).click();
  await field(page, "Program").fill("inp z");
  await page.goto("./");
  await expect(field(page, "Numbers")).toHaveValue("1 3 4 6");
  await page.getByRole("link", { name: "ALU" }).click();
  await expect(field(page, "Program")).toHaveValue("inp z");
});

test("Back brings back what an example has replaced", async ({ page }) => {
  await open(page, "alu");
  await field(page, "Program").fill("inp z");
  await menu(page, "Examples").press("ArrowDown");
  await page.keyboard.press("Escape");
  await expect(field(page, "Program")).toHaveValue("inp z");
  await menu(page, "Examples").selectOption("A model number checker");
  await expect(verdict(page)).toContainText("50,176");
  await page.goBack();
  await expect(field(page, "Program")).toHaveValue("inp z");
});

test("a copied link gives someone else the same puzzle", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "tiles/solve", { entry: "text", text: "# 100% & more?\na b a b" });
  await field(page, "Tile file").fill("# 100% & more?\nsea+ é sea+ é");
  await button(page, "Copy link").click();
  await expect(page.getByText("Link copied.")).toBeVisible();
  const other = await browser.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(field(other, "Tile file")).toHaveValue("# 100% & more?\nsea+ é sea+ é");
  await other.close();
});

test("text from a link stays text", async ({ page }) => {
  const markup = "</text><img/src=x>";
  const tiles = Array<string>(4).fill(`"${markup}" b c d`).join("\n");
  for (const [path, fields] of [
    ["tiles/solve", { text: `match: same\nborder: none\norder: NESW\n${tiles}` }],
    ["numbers/solve", { numbers: markup, targets: "1" }],
    ["numbers/worksheet", { title: markup, count: "1" }],
    ["alu", { text: `inp ${markup}` }],
  ] as const) {
    await open(page, path, fields);
    await expect(result(page)).toContainText("<img");
    await expect(page.locator("main img")).toHaveCount(0);
  }
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
] as const) {
  test(`every view passes axe and fits ${width} pixels, ${colorScheme}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    for (const path of VIEWS) {
      await open(page, path);
      await expect(result(page).locator("math, .picture").first()).toBeVisible();
      await expect(verdict(page)).not.toBeEmpty();
      await page.locator("details").evaluateAll((all: HTMLDetailsElement[]) => {
        for (const details of all) details.open = true;
      });
      const { violations } = await new AxeBuilder({ page }).analyze();
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html}`),
      );
      expect.soft(faults, path).toEqual([]);
      const needed = await page.evaluate(() => document.documentElement.scrollWidth);
      expect.soft(needed, path).toBeLessThanOrEqual(width);
    }
  });
}
