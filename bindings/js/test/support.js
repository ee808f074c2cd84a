import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

export const ROW = "**Which color?**\n\nA. Red\nB. Blue (recommended)\nC. Other (name the color)";
export const CARD = readFileSync("../../examples/release.md", "utf8");

export async function mount(page, properties) {
  await page.goto("/test/page.html");
  await page.evaluate(async (given) => {
    await customElements.whenDefined("askmark-question");
    document.querySelector("main").append(Object.assign(document.createElement("askmark-question"), given));
  }, properties);
  return page.locator("askmark-question");
}

export const events = (page, name) =>
  page.evaluate((wanted) => window.events.filter((event) => event.name === wanted), name);
export const sentAnswers = async (page) => (await events(page, "reply")).map((event) => event.answers);
export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function expectAccessible(page) {
  await page.emulateMedia({ reducedMotion: "reduce" });
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
}
