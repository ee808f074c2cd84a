// Builds dist/: the WebAssembly modules, the types from Rust, and the JavaScript.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const run = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: ["ignore", 2, 2] });

for (const folder of ["dist", "src/types"]) rmSync(folder, { recursive: true, force: true });
mkdirSync("dist");

for (const [name, profile] of Object.entries({ parse: "release", answering: "small", tools: "small" })) {
  const options = [
    "--profile",
    profile,
    "--locked",
    "--lib",
    "--target",
    "wasm32-unknown-unknown",
    "--features",
    name,
  ];
  run("../../../scripts/wasm-cargo", ["build", "--quiet", ...options], "wasm");
  copyFileSync(`wasm/target/wasm32-unknown-unknown/${profile}/askmark_wasm.wasm`, `dist/${name}.wasm`);
}

run("cargo", ["run", "--quiet", "--locked", "--features", "types", "--", "../src/types"], "wasm");
const exports = readdirSync("src/types").map(
  (file) => `export type * from "./${file.replace(".ts", ".js")}";\n`,
);
writeFileSync("src/types/index.ts", exports.join(""));
run("npx", ["tsc"]);

await build({
  entryPoints: ["index", "parse", "answering", "tools", "element/index"].map((name) => `src/${name}.ts`),
  outdir: "dist",
  bundle: true,
  format: "esm",
  target: "es2022",
  loader: { ".css": "text" },
  // Each module is loaded once a page, and only if it is used.
  external: ["../index.js", "./parse.js", "./answering.js"],
  // This build of lit-html loads on a server too.
  platform: "neutral",
  conditions: ["node"],
});
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${licence}`, `dist/${licence}`);
