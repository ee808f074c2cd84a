// The Node and Chromium rows of `scripts/bench`.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import * as askmark from "askmark";
import { build } from "esbuild";
import MarkdownIt from "markdown-it";
import { executablePath } from "../playwright.config.js";
import { measure } from "./measure.js";

// Each load has a process of its own, in which nothing else is being compiled.
for (const entry of ["askmark/parse", "askmark"]) {
  const input = `const started = performance.now();
    (await import("${entry}")).parse("**Which one?**\\n\\nA. Red\\nB. Blue");
    console.log(performance.now() - started);`;
  const load = () => Number(execFileSync("node", ["--input-type=module"], { input }));
  const median = Array.from({ length: 9 }, load).sort((a, b) => a - b)[4];
  console.error(`From importing ${entry} to the first result in Node: ${median.toFixed(1)} ms`);
}

const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
const { outputFiles } = await build({
  entryPoints: ["markdown-it"],
  bundle: true,
  format: "esm",
  write: false,
});
await page.route("**/*", (route) => {
  const { pathname } = new URL(route.request().url());
  const made = {
    "/": { contentType: "text/html", body: "" },
    "/markdown-it.js": { contentType: "text/javascript", body: outputFiles[0].text },
  };
  return route.fulfill(made[pathname] ?? { path: `.${pathname}` });
});
await page.goto("http://127.0.0.1/");

for (const [input, messages] of Object.entries(
  JSON.parse(readFileSync(`${process.argv[2]}/inputs.json`, "utf8")),
)) {
  console.log(JSON.stringify(["Node", input, measure(askmark, new MarkdownIt(), messages)]));
  const times = await page.evaluate(async (json) => {
    const [core, parser, timer] = await Promise.all(
      ["/dist/index.js", "/markdown-it.js", "/scripts/measure.js"].map((path) => import(path)),
    );
    return timer.measure(core, new parser.default(), JSON.parse(json));
  }, JSON.stringify(messages));
  console.log(JSON.stringify(["Chromium", input, times]));
}
await browser.close();
