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

test("a double click does not answer the question that comes next", async ({ page }) => {
  const element = await mount(page, { message: "Shall I run the tests?" });
  await element.evaluate((own) =>
    own.addEventListener("askmark-reply", () => (own.message = "Shall I drop it?")),
  );
  await button(page, "Yes").dblclick();
  expect(await sentAnswers(page)).toHaveLength(1);
});

test("a time may have a fraction or be past, and an answer may be null", async ({ page }) => {
  for (const [state, line] of [
    [{ type: "waiting", seconds_left: 7200.5 }, "2 hours left"],
    [{ type: "waiting", seconds_left: -1 }, "Less than an hour left"],
    [{ type: "expired", seconds: 3600.5 }, "1 hour"],
    [{ type: "answered", answers: [null] }, "answered"],
  ]) {
    await mount(page, { message: ROW, state });
    await expect(page.getByRole("status")).toContainText(line);
  }
});

test("options with no keys draw no button, and are reported", async ({ page }) => {
  const options = [{ label: "Keep" }, { label: "Drop" }];
  await mount(page, { questions: [{ prompt: "Which?", kind: "choice", options }] });
  await expect.poll(() => events(page, "error")).toHaveLength(1);
  await expect(page.getByRole("button")).toHaveCount(0);
});

test("the agent's number, a preview and the recommendation stay readable", async ({ page }) => {
  const options = [
    { key: "A", label: "Grid", preview: "two columns", recommended: true },
    { key: "B", label: "List" },
  ];
  await mount(page, { questions: [{ number: 3, prompt: "Which?", kind: "choice", options }] });
  await expect(page.locator(".row")).toContainText(/3\. Which\?[^]*two columns/);
  await button(page, "List").click();
  await expect(page.locator(".ended")).toContainText("Grid (Recommended)");
});

test("undo takes back a whole composition", async ({ page }) => {
  await mount(page, { message: ROW });
  await button(page, "Other").click();
  const browser = await page.context().newCDPSession(page);
  for (const text of ["に", "にほ"])
    await browser.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  await browser.send("Input.insertText", { text: "日本" });
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("textbox")).toHaveValue("");
});
