/** What all tests share. Each also fails on an exception, or on a request to another host. */

import { expect, test as base, type Page } from "@playwright/test";

export { expect };

export const test = base.extend({
  page: async ({ page, baseURL }, run) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.context().on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(String(baseURL)) && !url.startsWith("blob:")) faults.push(url);
    });
    await run(page);
    expect(faults).toEqual([]);
  },
});

/** Opens a view on its example, or on these fields as a link gives them. */
export async function open(page: Page, path: string, fields?: Record<string, string>) {
  await page.goto(`./#${path}${fields ? `?${new URLSearchParams(fields).toString()}` : ""}`);
}

export const result = (page: Page) => page.getByRole("region", { name: "Result" });

export const verdict = (page: Page) => result(page).getByRole("status").first();

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });

export const field = (page: Page, label: string) =>
  page.getByRole("textbox", { name: label, exact: true });

export const menu = (page: Page, label: string) =>
  page.getByRole("combobox", { name: label, exact: true });

/** A program whose states outgrow any memory: a hash that squares, with a large modulus. */
export const HASH = [
  ...Array<string>(24).fill("inp w\nmul z z\nadd z w\nmod z 1000000000000037"),
  "add z -123456789012345",
].join("\n");
