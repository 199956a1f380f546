import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

/** The browser that `CHROMIUM` names, else one on the path, else Playwright's own. */
const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);

// A folder, since the page must not depend on being at the root of its host.
const address = "http://localhost:4179/some/folder/";

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: { baseURL: address, launchOptions: { executablePath } },
  webServer: {
    command: "vite preview --base /some/folder/ --port 4179 --strictPort",
    url: address,
  },
});
