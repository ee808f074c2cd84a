import { expect, test } from "@playwright/test";
import { build } from "esbuild";
import { button, expectAccessible } from "./support.js";

test("the playground shows the control, the JSON and the reply", async ({ page }) => {
  await page.goto("/demo/dist/index.html");
  await page.getByLabel("The agent's message").fill("Tests pass.\n\nWant me to commit this?");
  await expect(page.locator("#json")).toContainText('"kind": "yes_no"');
  await button(page, "Yes").click();
  await expect(page.locator("#reply")).toHaveText("1. **Want me to commit this?**\n   - Yes");
  await expectAccessible(page);
});

test("in React a message gains its control when it ends, and only the newest is live", async ({ page }) => {
  await page.clock.install();
  await page.goto("/demo/dist/react/index.html");
  await page.getByRole("radio", { name: /SQLite/ }).click();
  await page.clock.pauseAt(Date.now() + 60_000);
  await button(page, "Send").click();
  await expect(page.locator(".person")).toContainText("SQLite");
  await expect(async () => {
    await page.clock.runFor(30);
    await expect(page.locator(".agent").last()).toContainText("2.4.0", { timeout: 10 });
  }).toPass({ intervals: [0] });
  await expect(page.locator("askmark-question")).toHaveCount(0);
  await page.clock.resume();
  await expect(page.locator("askmark-question")).toContainText("Which version number?");
  await expect(page.locator(".chip")).toHaveCount(1);
});

test("a message that a server rendered sends its reply after hydration", async ({ page }) => {
  const contents = `
    import { hydrateRoot } from "react-dom/client";
    import { renderToString } from "react-dom/server";
    import { AgentMessage } from "./demo/react/AgentMessage";

    const message = <AgentMessage message="Want me to commit this?" onReply={(reply) => (document.title = reply)} />;
    const main = document.querySelector("main");
    main.innerHTML = renderToString(message);
    hydrateRoot(main, message);`;
  const { outputFiles } = await build({
    stdin: { contents, loader: "tsx", resolveDir: "." },
    alias: { askmark: "/dist/index.js", "askmark/element": "/dist/element/index.js" },
    external: ["/dist/*"],
    bundle: true,
    format: "esm",
    jsx: "automatic",
    write: false,
  });
  await page.goto("/test/page.html");
  await page.addScriptTag({ type: "module", content: outputFiles[0].text });
  await button(page, "Yes").click();
  await expect(page).toHaveTitle(/- Yes$/);
});
