import { expect, test } from "@playwright/test";
import { button, CARD, events, expectAccessible, mount, press, sentAnswers } from "./support.js";

const isPhone = () => test.info().project.name === "phone";
const position = (page) => page.locator(".position");
const TALL = `1. Which?\n${[..."ABCDEFGHIJKLMNOPQRST"].map((key) => `   ${key}. Choice ${key} — more words\n`).join("")}2. Shall I go on?`;

test("by mouse: pills, the switch, steps and Send", async ({ page }) => {
  await mount(page, { message: CARD });
  await expect(page.locator(".current .recommended")).toContainText("2.4.0");
  await expectAccessible(page);
  await page.getByRole("radio", { name: /2\.3\.1/ }).dblclick();
  await expect(position(page)).toHaveText("2/3");
  await expect(page.getByRole("switch")).toBeChecked();
  await page.getByRole("checkbox", { name: /Changelog/ }).click();
  await page.getByRole("checkbox", { name: /Status page/ }).click();
  await button(page, "Next").click();
  await page.getByRole("textbox").fill("Otter");
  await button(page, "Send").dblclick();
  expect(await sentAnswers(page)).toEqual([[{ picks: ["B"] }, { picks: ["A", "C"] }, { custom: "Otter" }]]);
});

test("by keyboard alone: letters, Shift, Space, arrows, typing and Ctrl+Enter", async ({ page }) => {
  await mount(page, { message: CARD });
  await press(page, "Tab", "Space", "ArrowLeft", "Shift+B", "ArrowRight", "b", "d");
  await expect(page.getByRole("checkbox", { name: /Custom/ })).not.toBeChecked();
  await page.keyboard.type("a b");
  await expect(page.getByRole("checkbox", { name: /Custom/ })).toBeChecked();
  await press(page, "Escape", "ArrowRight", "ArrowDown", "x", "Control+Enter");
  expect(await sentAnswers(page)).toEqual([
    [{ picks: ["A", "B"] }, { picks: ["B"], custom: "a b" }, { custom: "x" }],
  ]);
});

test("the first Space never sends, and Esc lets go of the focus", async ({ page }) => {
  await mount(page, {
    message: "Which?\nA. Red — warm\nB. Blue (recommended)",
    settings: { highlight_recommended: false },
  });
  await press(page, "Tab", "Escape", "a");
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await page.locator(".card").focus();
  await press(page, "Space");
  expect(await sentAnswers(page)).toEqual([]);
  await press(page, "Space");
  expect(await sentAnswers(page)).toEqual([[{ picks: ["A"] }]]);
});

test("a partial set is announced, named and confirmed", async ({ page }) => {
  await mount(page, { message: CARD });
  await press(page, "Tab", "ArrowRight", "a");
  await expect(button(page, "Previous, 1 skipped")).toBeVisible();
  expect(await page.locator(".bar").evaluate((bar) => bar.scrollWidth <= bar.clientWidth)).toBe(true);
  await button(page, "Send with 2 unanswered").dblclick();
  await expect(page.getByRole("alertdialog")).toContainText("Questions 1 and 3 are still unanswered");
  await expectAccessible(page);
  await button(page, "Go back").click();
  await expect(position(page)).toHaveText("1/3");
  await press(page, "Control+Enter", "Enter");
  expect(await sentAnswers(page)).toEqual([[{}, { picks: ["A"] }, {}]]);
});

test("an onlooker cannot confirm the draft of the person asked", async ({ page }) => {
  await mount(page, { message: CARD });
  await press(page, "Tab", "a", "Control+Enter");
  const { draft } = (await events(page, "draft")).at(-1);
  await mount(page, { message: CARD, draft, onlooker: true });
  for (const name of ["Send anyway", "Go back"]) await expect(button(page, name)).toBeDisabled();
});

test("the settings turn confirmation off and keep Other", async ({ page }) => {
  await mount(page, { message: CARD, settings: { confirm_partial: false, keep_other: true } });
  await button(page, "Accept recommendations").click();
  await press(page, "ArrowRight", "d", "Control+Enter");
  expect(await sentAnswers(page)).toEqual([[{ picks: ["A"] }, { picks: ["D"] }, {}]]);
});

test("the card keeps its height between steps, unless that is turned off", async ({ page }) => {
  for (const stable_position of [true, false]) {
    const element = await mount(page, { message: CARD, settings: { stable_position } });
    const before = await element.boundingBox();
    await press(page, "Tab", "ArrowRight", "ArrowRight");
    expect((await element.boundingBox()).height === before.height).toBe(stable_position);
  }
});

test("the bar stays in view and on one line, and a step scrolls to its question", async ({ page }) => {
  await mount(page, { message: TALL });
  await page.getByRole("radio", { name: /Choice T/ }).scrollIntoViewIfNeeded();
  await expect(page.locator(".current .prompt")).not.toBeInViewport();
  await button(page, "Next").click();
  await expect(page.locator(".current .prompt")).toBeInViewport();
  await page.mouse.wheel(0, 400);
  await expect(page.locator(".bar")).toBeInViewport({ ratio: 1 });
  expect((await page.locator(".bar").boundingBox()).height).toBeLessThan(48);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});

test("a long press turns multi on", async ({ page }) => {
  await mount(page, { message: CARD });
  await page.getByRole("radio", { name: /2\.3\.1/ }).click({ delay: 700 });
  await expect(page.getByRole("checkbox", { name: /2\.3\.1/ })).toBeChecked();
  await expect(position(page)).toHaveText("1/3");
});

test("a press picks nothing if it is not the main button's, is an onlooker's, or outlasts its question", async ({
  page,
}) => {
  const down = { button: 0, isPrimary: true };
  const presses = [
    [{}, (pill) => pill.dispatchEvent("pointerdown", { ...down, button: 2 })],
    [{ onlooker: true }, (pill) => pill.dispatchEvent("pointerdown", down)],
    [
      {},
      async (pill) => {
        await pill.dispatchEvent("pointerdown", down);
        await pill.dispatchEvent("pointerdown", { ...down, isPrimary: false });
        await pill.dispatchEvent("pointerup");
      },
    ],
    [
      {},
      async (pill) => {
        await pill.dispatchEvent("pointerdown", down);
        await press(page, "Tab", "ArrowRight");
      },
    ],
  ];
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  for (const [properties, hold] of presses) {
    await mount(page, { message: CARD, ...properties });
    await hold(page.getByRole("radio", { name: /2\.3\.1/ }));
    await page.clock.runFor(1000);
    expect.soft(await page.locator(".pill[aria-checked=true]").count(), String(hold)).toBe(0);
  }
});

test("undo and redo stay within their question", async ({ page }) => {
  await mount(page, { message: CARD });
  await press(
    page,
    "Tab",
    "c",
    "1",
    "2",
    "Escape",
    "ArrowRight",
    "d",
    "x",
    "Control+z",
    "Control+z",
    "Control+z",
  );
  await expect(page.getByRole("textbox")).toHaveValue("");
  await press(page, "Control+Shift+z");
  const { draft } = (await events(page, "draft")).at(-1);
  expect(draft.entries.map((entry) => entry.custom)).toEqual(["12", "x", null]);
});

test("help lists this question's keys, and dismissing leaves plain text", async ({ page }) => {
  const element = await mount(page, { message: CARD });
  await button(page, "Keys").click();
  await expect(page.locator(".help")).toContainText(/AB\s*Pick an option\s*C\s*Custom answer/);
  await expectAccessible(page);
  await expect(button(page, "Dismiss")).toBeVisible({ visible: !isPhone() });
  if (isPhone()) await button(page, "More").click();
  await button(page, "Dismiss").click();
  expect(await events(page, "dismiss")).toHaveLength(1);
  await expect(element).toContainText("Mailing list");
  await expect(page.getByRole("button")).toHaveCount(0);
});

test("on a phone the custom answer is a sheet, which a tap outside closes only while it is empty", async ({
  page,
}) => {
  await mount(page, { message: CARD });
  await page.getByRole("radio", { name: /Custom/ }).click();
  await expect(page.locator(".current .sheet")).toHaveCSS("position", isPhone() ? "fixed" : "static");
  if (!isPhone()) return;
  await expect(page.getByRole("textbox")).toHaveCSS("font-size", "16px");
  await page.touchscreen.tap(10, 10);
  await expect(page.getByRole("textbox")).toBeHidden();
  await page.getByRole("radio", { name: /Custom/ }).tap();
  await page.keyboard.type("3.0");
  await page.touchscreen.tap(10, 10);
  await button(page, "Done").tap();
  await expect(page.getByRole("radio", { name: /3\.0/, checked: true })).toBeVisible();
});

test("a draft carries over to a new element, and one that does not fit picks nothing", async ({ page }) => {
  await mount(page, { message: CARD });
  await press(page, "Tab", "b", "a");
  const { draft } = (await events(page, "draft")).at(-1);
  await mount(page, { message: CARD, draft });
  await expect(page.getByRole("checkbox", { name: /Changelog/ })).toBeChecked();
  await mount(page, { message: CARD.replace("2.3.1", "9.0"), draft });
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  expect(await events(page, "error")).toHaveLength(1);
});

test("right to left, the arrows turn round, and themes come from variables", async ({ page }) => {
  const element = await mount(page, { message: CARD, dir: "rtl", style: "--askmark-surface: rgb(1, 2, 3)" });
  await press(page, "Tab", "ArrowLeft");
  await expect(position(page)).toHaveText("2/3");
  await expect(element.locator(".card")).toHaveCSS("background-color", "rgb(1, 2, 3)");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(button(page, "Next")).toHaveCSS("transition-duration", "0s");
});

const TWO = "**1. Which color?**\n\nA. Red\nB. Blue\nC. Green\n\n**2. Which size?**\n\nA. Small\nB. Large";

test("a key of two digits picks its own option, and no other question's", async ({ page }) => {
  const regions = Array.from({ length: 12 }, (_, index) => `${index + 1}. Region ${index + 1}\n`).join("");
  await mount(page, { message: `**Which region?**\n\n${regions}\n**Which size?**\n\n1. Small\n2. Large` });
  await press(page, "Tab", "1", "2", "Enter", "1", "Control+Enter");
  expect(await sentAnswers(page)).toEqual([[{ picks: ["12"] }, { picks: ["1"] }]]);

  await mount(page, { message: `**Which regions? (pick any)**\n\n${regions}` });
  await press(page, "Tab", "1", "Enter", "2", "Enter", "Control+Enter");
  expect(await sentAnswers(page)).toEqual([[{ picks: ["1", "2"] }]]);
});

test("a draft outlives a change that leaves its questions, and a new turn does not get it", async ({
  page,
}) => {
  const element = await mount(page, { message: TWO });
  const change = (properties) => element.evaluate((own, given) => void Object.assign(own, given), properties);
  await press(page, "Tab", "b");
  await change({ message: `Two things.\n\n${TWO}` });
  await change({ settings: { keep_other: true } });
  await press(page, "a", "Control+Enter");
  expect(await sentAnswers(page)).toEqual([[{ picks: ["B"] }, { picks: ["A"] }]]);
  await change({ message: `Two things.\n\n${TWO}\n` });
  await expect(page.locator(".ended")).toBeVisible();
  await change({ message: `Once more.\n\n${TWO}` });
  await expect(position(page)).toHaveText("1/2");
  if (isPhone()) await button(page, "More").click();
  await button(page, "Dismiss").click();
  await change({ message: `And again.\n\n${TWO}` });
  await expect(position(page)).toHaveText("1/2");
});

test("a double click leaves the next question's answer alone", async ({ page }) => {
  await mount(page, { message: TWO });
  await press(page, "Tab", "ArrowRight", "b", "ArrowLeft");
  await page.getByRole("radio", { name: /Green/ }).dblclick();
  await press(page, "Control+Enter");
  expect(await sentAnswers(page)).toEqual([[{ picks: ["C"] }, { picks: ["B"] }]]);
});

test("Enter that is held down on Send stops at the confirmation", async ({ page }) => {
  await mount(page, { message: TWO });
  await page.locator(".send").focus();
  await page.keyboard.down("Enter");
  await page.keyboard.down("Enter");
  await expect(page.getByRole("alertdialog")).toBeVisible();
  expect(await sentAnswers(page)).toEqual([]);
});

test("typing after a step to an open question goes into its box", async ({ page }) => {
  await mount(page, { message: "1. Which color?\n   A. Red\n   B. Blue\n2. What is its name?" });
  await press(page, "Tab", "a");
  await page.keyboard.type("big otter");
  await press(page, "Control+Enter");
  expect(await sentAnswers(page)).toEqual([[{ picks: ["A"] }, { custom: "big otter" }]]);
});
