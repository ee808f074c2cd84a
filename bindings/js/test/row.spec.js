import { expect, test } from "@playwright/test";
import { button, events, expectAccessible, mount, press, ROW, sentAnswers } from "./support.js";

test("a press answers at once, a double press sends once, and the question stays readable", async ({
  page,
}) => {
  const element = await mount(page, { message: ROW, person: "Maya" });
  await button(page, "Red").dblclick();
  expect((await events(page, "reply")).map((event) => event.reply)).toEqual([
    "1. **Which color?**\n   - Red",
  ]);
  await expect(element).toContainText(/Which color\?.*Blue.*Maya answered Red/s);
  await expect(page.getByRole("button")).toHaveCount(0);
  await expectAccessible(page);
});

test("Other opens an input while the buttons stay pressable, by keyboard alone", async ({ page }) => {
  await mount(page, { message: ROW, agent: "Fixer", state: { type: "waiting", seconds_left: 7 * 86400 } });
  await expect(page.getByRole("status")).toHaveText("Fixer is waiting for your answer · 7 days left");
  await press(page, "Tab", "Tab", "Tab", "Enter", "Enter");
  await expect(page.getByRole("status")).toHaveText("Choose an option first.");
  await expect(page.getByPlaceholder("Other (name the color)")).toBeFocused();
  await expect(button(page, "Red")).toBeEnabled();
  await expectAccessible(page);
  await page.keyboard.type("teal");
  await page.getByRole("textbox").dispatchEvent("keydown", { key: "Enter", isComposing: true });
  expect(await sentAnswers(page)).toEqual([]);
  await press(page, "Enter");
  expect(await sentAnswers(page)).toEqual([[{ custom: "teal" }]]);
});

test("a failed send brings the answer back", async ({ page }) => {
  const element = await mount(page, { message: ROW });
  await button(page, "Other").click();
  await page.keyboard.type("teal");
  await button(page, "Send").click();
  await element.evaluate((node) => node.sendFailed());
  await expect(page.getByRole("textbox")).toHaveValue("teal");
  await expect(page.getByRole("status")).toContainText("not sent");
});

test("an onlooker cannot press, and an ended question has no controls", async ({ page }) => {
  await mount(page, { message: ROW, person: "Maya", onlooker: true });
  await expect(page.getByRole("status")).toHaveText("Waiting for Maya to answer");
  await expect(page.getByRole("button", { disabled: true })).toHaveCount(3);
  for (const [state, line] of [
    [{ type: "expired", seconds: 3 * 86400 }, "Mei didn't answer within 3 days. Scout was told."],
    [{ type: "withdrawn" }, "Scout withdrew these questions."],
  ]) {
    await mount(page, { message: ROW, person: "Mei", agent: "Scout", state });
    await expect(page.getByRole("status")).toHaveText(line);
    await expect(page.getByRole("button")).toHaveCount(0);
  }
});

test("HTML, script and javascript: links stay text", async ({ page }) => {
  const bait = "<img src=x onerror=alert(1)> <script>alert(1)</script> [go](javascript:alert(1))";
  for (const description of ["", ` — ${bait}`]) {
    const element = await mount(page, {
      message: `Which ${bait} [docs](https://example.com)?\nA. <b>Red</b>${description}\nB. Blue`,
      agent: bait,
    });
    await expect(element).toContainText("<script>alert(1)</script> go (javascript:alert(1))");
    await expect(element.locator("img, script, b")).toHaveCount(0);
    await expect(element.locator("a")).toHaveAttribute("href", "https://example.com");
  }
});
