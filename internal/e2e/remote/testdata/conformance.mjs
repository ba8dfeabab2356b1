// Runs the conformance suite, also on Node 20. The suite imports fs.globSync,
// which came with Node 22, and its server scenarios never call it.
import fs from "node:fs";
import { register } from "node:module";

const asModule = (source) => "data:text/javascript," + encodeURIComponent(source);
if (!fs.globSync) {
  const padded = asModule(`export * from "node:fs"; export function globSync() { throw new Error("this needs Node 22"); }`);
  register(asModule(`export const resolve = (name, context, next) =>
    next(name === "fs" && context.parentURL.endsWith("/conformance/dist/index.js") ? ${JSON.stringify(padded)} : name);`));
}
await import("@modelcontextprotocol/conformance/dist/index.js");
