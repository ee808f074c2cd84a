// The packed package, installed in an empty project outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build } from "vite";

const project = mkdtempSync(join(tmpdir(), "askmark-"));
const run = (command, ...args) => execFileSync(command, args, { cwd: project, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(project, name), text);

before(() => {
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", "--silent", run("npm", "pack", "--silent", process.cwd()).trim());
});
after(() => rmSync(project, { recursive: true }));

test("it runs the README's example", () => {
  const [, code, printed] = /```js\n(.*?)```\s+```text\n(.*?)```/s.exec(readFileSync("README.md", "utf8"));
  write("example.js", code);
  assert.equal(run("node", "example.js"), printed);
});

test("a Vite build with no settings loads only the module that is used", async () => {
  write(
    "index.html",
    '<script type="module">import { parse } from "askmark"; console.log(parse("Go?"));</script>',
  );
  await build({ root: project, logLevel: "silent" });
  const script = readdirSync(join(project, "dist/assets")).find((name) => name.endsWith(".js"));
  assert.deepEqual(readFileSync(join(project, "dist/assets", script), "utf8").match(/parse-|answering-/g), [
    "parse-",
  ]);
});

test("a server-side build can import the element and parse", async () => {
  write(
    "server.js",
    'import "askmark/element"; import { parse } from "askmark"; console.log(parse("Go on?").control);',
  );
  await build({ root: project, logLevel: "silent", build: { ssr: "server.js", outDir: "server" } });
  assert.equal(run("node", "server/server.js"), "[ 0, 6 ]\n");
});

test("its types pass strict TypeScript", () => {
  const lines = [
    'import { parse, type Kind } from "askmark";',
    'import "askmark/element";',
    'export const kind: Kind = parse("").questions[0].kind;',
  ];
  write(
    "typed.ts",
    [...lines, "// @ts-expect-error", 'document.createElement("askmark-question").state = 1;'].join("\n"),
  );
  run(
    join(process.cwd(), "node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "typed.ts",
  );
});
