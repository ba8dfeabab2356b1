// Drives the server given as arguments with the official TypeScript client, and
// prints what it got as JSON. The first argument is the fixture's command.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [fixture, command, ...args] = process.argv.slice(2);
const client = new Client({ name: "typescript", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));

const call = (name, args) => client.callTool({ name, arguments: args });
const { tools } = await client.listTools();
const launch = await call("launch", { command: JSON.parse(fixture) });
const click = await call("click", { target: "Increment", timeout_ms: 15000 });
const refusal = await call("click", { target: "Locked", timeout_ms: 0 });
const screenshot = await call("screenshot", {});
await client.close();

console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), launch, click, refusal, screenshot }));
