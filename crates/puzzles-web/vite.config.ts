import { defineConfig, type Plugin } from "vite";

/** The browser itself then refuses any request to another host, and any script in users' text. */
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "connect-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  // The development server injects styles, which the policy forbids.
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  ],
};

export default defineConfig({
  root: "page",
  // Relative addresses, so that the page works from any folder.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true, assetsInlineLimit: 0 },
  worker: { format: "es" },
  plugins: [contentSecurityPolicy],
});
