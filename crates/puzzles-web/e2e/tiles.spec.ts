import type { Locator, Page } from "@playwright/test";

import { button, expect, field, menu, open, result, test, verdict } from "./page.ts";

test("each shape is solved and counted", async ({ page }) => {
  await open(page, "tiles/solve");
  const solution = result(page).getByRole("img");
  await expect(solution.locator("polygon")).toHaveCount(9);
  for (const [example, tiles] of [
    ["Seven hexagons", 7],
    ["Nine triangles", 9],
    ["MacMahon’s 24 squares", 24],
  ] as const) {
    await menu(page, "Examples").selectOption(example);
    await expect(solution.locator("polygon")).toHaveCount(tiles);
    await expect(verdict(page)).toHaveText("Solved");
  }
  await page.getByRole("radio", { name: "Count" }).check();
  await expect(verdict(page)).toContainText("106,624");
});

test("cards are entered edge by edge, by keyboard and by pointer", async ({ page }) => {
  await open(page, "tiles/solve");
  await menu(page, "New set").selectOption("4 squares");
  await expect(verdict(page)).toContainText("16 edges to go");
  await button(page, "Card 1, top edge: empty").press("Enter");
  for (const label of "a b c d  a d c b  c b a d  c d a".split(/ +/)) {
    await page.keyboard.type(label);
    await page.keyboard.press("Enter");
  }
  await expect(verdict(page)).toContainText("1 edge to go");
  await page.getByRole("group", { name: "Labels in use" }).getByText("b").click();
  await expect(verdict(page)).toHaveText("Solved");

  await button(page, "Card 2, right edge: d").click();
  await field(page, "Card 2, right edge").fill("dry land");
  await button(page, "Done").click();
  await page.getByRole("radio", { name: "Text" }).check();
  await expect(field(page, "Tile file")).toHaveValue(/a "dry land" c b\n/);
});

test("a hexagon whose labels name the four sides stays a card", async ({ page }) => {
  await open(page, "tiles/solve");
  await menu(page, "New set").selectOption("7 hexagons");
  await button(page, "Card 1, first edge: empty").press("Enter");
  for (const label of ["N", "E", "S", "W", "sea"]) await page.keyboard.type(`${label}\n`);
  await expect(verdict(page)).toContainText("37 edges to go");
  await expect(button(page, "Card 1, fourth edge: W")).toBeVisible();
});

test("a file opens as a spreadsheet saves it, and an error names its line", async ({ page }) => {
  await open(page, "tiles/solve");
  const csv = "\ufeffTop\tRight\tBottom\tLeft\r\n" + "grün\tblau\tgrün\tblau\r\n".repeat(4);
  const file = { name: "cards.txt", mimeType: "text/plain", buffer: Buffer.from(csv, "utf16le") };
  await page.getByLabel("Open a file").setInputFiles(file);
  await expect(button(page, "Card 4, top edge: grün")).toBeVisible();
  await expect(verdict(page)).toHaveText("Solved");

  await page.getByRole("radio", { name: "Text" }).check();
  await field(page, "Tile file").fill("a b c d\na b c d\na b c\na b c d\na b c d");
  await expect(field(page, "Tile file")).toHaveAccessibleDescription(/^Line 3: /);
});

test("where there is no solution, the cards to look at are marked", async ({ page }) => {
  await open(page, "tiles/solve");
  await menu(page, "Examples").selectOption("Nine cards, one mistyped");
  await expect(verdict(page)).toContainText(/There is no solution.*Look again at card.* 4/);
  await button(page, "Card 4, right edge: f, look again").click();
  await page.keyboard.type("F\n");
  await expect(verdict(page)).toHaveText("Solved");
  await expect(page.getByText("Look again")).toHaveCount(0);
});

test("hints come one at a time, and name a tile that is wrong", async ({ page }) => {
  await open(page, "tiles/solve");
  await page.getByRole("radio", { name: "Only a hint" }).check();
  const tiles = result(page).locator(".picture circle");
  for (let shown = 1; shown <= 9; shown++) {
    await expect(tiles).toHaveCount(shown);
    await button(page, "Next hint").click();
  }
  await expect(verdict(page)).toHaveText("These tiles solve the puzzle");
  await field(page, "Tiles laid so far").fill("6 at 2,2; 3 at 1,2");
  await expect(verdict(page)).toContainText(/Take off tile .*3/);
});

test("the search can be watched, paused and stepped", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "tiles/watch");
  const tiles = result(page).locator(".picture circle");
  await expect(verdict(page)).toContainText("The board is empty");
  for (const [move, laid] of [
    ["Step", 1],
    ["Step", 2],
    ["Back", 1],
  ] as const) {
    await button(page, move).click();
    await expect(tiles).toHaveCount(laid);
  }
  await button(page, "Play").click();
  await expect(tiles).not.toHaveCount(1);
  await button(page, "Pause").click();
  await expect(verdict(page)).toContainText("Paused");

  await page.getByRole("slider", { name: "Speed" }).press("End");
  await button(page, "Play").click();
  await expect(verdict(page)).toContainText("Solution 1");
  await expect(tiles).toHaveCount(9);
});

async function drag(page: Page, from: Locator, to: Locator) {
  await from.hover();
  await page.mouse.down();
  await to.hover();
  await page.mouse.up();
}

test("tiles are dragged, turned, swapped and put back", async ({ page }) => {
  await open(page, "tiles/play");
  const [first, second] = [button(page, /^Row 1, column 1/), button(page, /^Row 1, column 2/)];
  await drag(page, button(page, /^Tile 5:/), first);
  await expect(first).toHaveAccessibleName(/tile 5/);
  await first.click();
  await expect(page).toHaveURL(/5\+at\+1%2C1\+turns\+1/);

  await button(page, /^Tile 2:/).press("Enter");
  await second.press("Enter");
  await expect(second).toHaveAccessibleName(/tile 2/);
  await drag(page, first, second);
  await expect(first).toHaveAccessibleName(/tile 2/);
  await expect(second).toHaveAccessibleName(/tile 5/);
  await first.press("Delete");
  await expect(verdict(page)).toContainText("1 of 9 tiles laid");
});

test("a new puzzle of each shape is solved by its hints", async ({ page }) => {
  await open(page, "tiles/play");
  for (const [board, tiles] of [
    ["4 squares", 4],
    ["9 triangles", 9],
    ["7 hexagons", 7],
  ] as const) {
    await menu(page, "Board").selectOption(board);
    for (let laid = 0; laid < tiles; laid++) {
      await expect(verdict(page)).toContainText(`${laid} of ${tiles} tiles laid`);
      await button(page, "Hint").click();
      await button(page, "Lay it").click();
    }
    await expect(verdict(page)).toContainText("Solved");
  }
});

test("a new puzzle prints as a sheet, and its key as another", async ({ page }) => {
  await open(page, "tiles/play");
  await page.getByRole("checkbox", { name: "Print the solution too" }).check();
  await expect(page.locator(".printable svg")).toHaveCount(2);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".table")).toBeHidden();
  const pdf = await page.pdf({ preferCSSPageSize: true });
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a finger drags tiles without scrolling, and turns them", async ({ page, context }) => {
    await open(page, "tiles/play");
    const device = await context.newCDPSession(page);
    const middle = async (place: Locator) => {
      const { x = 0, y = 0, width = 0, height = 0 } = (await place.boundingBox()) ?? {};
      return [{ x: x + width / 2, y: y + height / 2 }];
    };
    const [lower, upper] = [button(page, /^Row 3, column 3/), button(page, /^Row 1, column 3/)];
    for (const [from, to] of [
      [button(page, /^Tile 1:/), lower],
      [lower, upper],
    ] as const) {
      await device.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: await middle(from),
      });
      await device.send("Input.dispatchTouchEvent", {
        type: "touchMove",
        touchPoints: await middle(to),
      });
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await expect(to).toHaveAccessibleName(/tile 1/);
    }
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await upper.tap();
    await expect(page).toHaveURL(/1\+at\+1%2C3\+turns\+1/);
  });
});
