import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as askmark from "askmark";
import * as tools from "askmark/tools";

const MENU = "**Which color?**\n\nA. Red\nB. Blue (recommended)\nC. Other";
const { questions } = askmark.parse(MENU);

test("every corpus case gives the same result as in Rust", () => {
  execFileSync("cargo", ["build", "--quiet"], { cwd: "../.." });
  const paths = readdirSync("../../corpus", { recursive: true }).filter((path) => path.endsWith(".md"));
  assert.ok(paths.length > 200);
  for (const path of paths) {
    const bytes = readFileSync(`../../corpus/${path}`);
    const rust = JSON.parse(
      execFileSync("../../target/debug/askmark", ["parse", "--json"], { input: bytes }),
    );
    const units = (range) => range?.map((offset) => bytes.subarray(0, offset).toString().length);
    const parsed = askmark.parse(bytes.toString());
    assert.deepEqual(
      parsed.questions,
      rust.questions.map((found) => ({ ...found, span: units(found.span) })),
      path,
    );
    assert.deepEqual(parsed.control, units(rust.control), path);
    assert.ok(askmark.mightAsk(bytes.toString()) || !parsed.control, path);
  }
});

test("offsets index the string past emoji, CJK and lone surrogates", () => {
  for (const opening of ["👩‍💻 done", "完了しました", "cut \ud83d", "\udc00\ud83d", "\ufeff"]) {
    const message = `${opening}\n\n${MENU}\n\n🙂 bye`;
    assert.equal(message.slice(...askmark.parse(message).control), MENU);
  }
  assert.match(askmark.formatReply(questions, [{ custom: "cut \ud83d \\ud83d" }]), /cut \ufffd \\ud83d$/);
});

test("a large message, and a small one after the memory has grown", () => {
  assert.equal(askmark.parse(`${MENU}\n\n`.repeat(20_000)).questions.length, 20_000);
  assert.deepEqual(askmark.parse(MENU).questions, questions);
  assert.deepEqual([askmark.parse(""), askmark.mightAsk("Done.")], [{ questions: [] }, false]);
});

test("bad input throws an Error that names the cause, and the next call works", () => {
  assert.throws(() => askmark.formatReply(questions, [{ picks: ["Z"] }]), {
    name: "Error",
    message: /keys are A, B/,
  });
  assert.throws(() => askmark.formatReply(questions, "A"), /bad `answers`/);
  assert.throws(() => askmark.parse(null), TypeError);
  assert.throws(() => askmark.parse("a".repeat(17 << 20)), /16 MiB/);
  assert.equal(askmark.formatReply(questions, [null]), "1. skipped");
});

test("the draft is plain data", () => {
  const picked = askmark.applyAction(questions, askmark.newDraft(questions), { type: "space" }).draft;
  const restored = JSON.parse(JSON.stringify(picked));
  assert.deepEqual(askmark.applyAction(questions, restored, { type: "send" }).sent, [{ picks: ["B"] }]);
  assert.throws(() => askmark.viewDraft(askmark.parse("Go on?").questions, restored), /does not fit/);
});

test("liveness, shape and status", () => {
  assert.equal(askmark.liveQuestion(["question", "question", "other"]), 1);
  assert.deepEqual(askmark.layout(questions), { placement: "inline", shape: "row" });
  const status = { agent: "Fixer", person: "Maya", state: { type: "waiting", seconds_left: 7200 } };
  assert.equal(askmark.statusLine(questions, status), "Fixer is waiting for your answer · 2 hours left");
  assert.equal(askmark.parse(MENU, { keep_other: true }).questions[0].options.length, 3);
});

test("the hint and the question tools", () => {
  assert.match(tools.hint({ preset: "abcd", max_options: 3 }), /two to three options/);
  const call = tools.importCall(tools.exportCall(questions, "claude").input);
  const result = tools.writeResult(call, [{ picks: ["B"] }]);
  assert.deepEqual(result.answers, { "Which color?": "Blue (Recommended)" });
  assert.deepEqual(tools.readResult(call, result).answers, [{ picks: ["B"] }]);
});

test("the parser is at most 200 KB gzipped", () => {
  const size = (file) => gzipSync(readFileSync(`dist/${file}`)).length;
  assert.ok(size("parse.wasm") + size("parse.js") <= 200_000);
});
