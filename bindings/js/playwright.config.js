import { spawnSync } from "node:child_process";

/** The system's Chromium. Without one, Playwright uses its own. */
export const executablePath =
  spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim() || undefined;

export default {
  testMatch: "test/*.spec.js",
  workers: 2,
  reporter: "dot",
  use: { baseURL: "http://127.0.0.1:4179", launchOptions: { executablePath } },
  projects: [
    { name: "desktop", use: { viewport: { width: 1100, height: 760 } } },
    { name: "phone", use: { viewport: { width: 375, height: 667 }, hasTouch: true } },
  ],
  webServer: {
    command: "vite build demo --logLevel warn && node test/server.js 4179",
    url: "http://127.0.0.1:4179/test/page.html",
  },
};
