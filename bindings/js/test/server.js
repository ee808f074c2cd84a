// Serves the package's folder as plain files, with no bundler between them and the browser.
import { preview } from "vite";

await preview({
  logLevel: "error",
  build: { outDir: "." },
  appType: "mpa",
  preview: { host: "127.0.0.1", port: Number(process.argv[2]) },
});
