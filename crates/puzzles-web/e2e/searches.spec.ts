import { button, expect, field, HASH, open, result, test, verdict } from "./page.ts";

const LONG = { rules: "tchisla", digit: "1", targets: "1..100000" };

test("a stop keeps what was found, on a host with no shared memory", async ({ page }) => {
  await open(page, "numbers/solve", LONG);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(result(page)).toContainText("2 s");
  await button(page, "Stop").click();
  await expect(verdict(page)).toContainText(/Reached [1-9][\d,]* of 100,000.*interrupted/);
  await expect(page.locator(".answers > li").first()).toHaveText("1=1");
  await expect(button(page, "Search again")).toBeFocused();
});

test("typing takes over from a search that would never end", async ({ page }) => {
  await open(page, "alu", { text: HASH });
  await expect(button(page, "Stop")).toBeVisible();
  await field(page, "Program").fill("inp z\nadd z -7");
  await expect(page.locator(".figure")).toHaveText(["7", "7"]);
});

test("a search that reaches its memory limit says so", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 0.02 }));
  await open(page, "numbers/solve", LONG);
  await expect(verdict(page)).toContainText("the memory limit was reached");
});

test("where the browser refuses memory sooner, the page says so and goes on", async ({
  playwright,
  launchOptions,
  baseURL,
}) => {
  const args = ["--js-flags=--wasm-max-mem-pages=256"];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  const page = await browser.newPage({ baseURL });
  await open(page, "numbers/solve", LONG);
  await expect(verdict(page)).toContainText("ran out of memory");
  await field(page, "Target").fill("12");
  await expect(verdict(page)).toContainText("Solved with 3 copies");
  await browser.close();
});

test("a module that does not load is reported", async ({ page }) => {
  await page.route("**/*.xz", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(verdict(page)).toContainText("could not be loaded");
});
