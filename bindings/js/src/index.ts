export * from "./answering.js";
export * from "./parse.js";
export type * from "./types/index.js";
