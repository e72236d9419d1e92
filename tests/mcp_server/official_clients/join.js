// node join.js TOKEN COMMAND...
// Plays a seat at a table that `moonhollow host` serves, through the official TypeScript SDK.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [token, command, ...args] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));

async function call(name, given = {}) {
  const result = await client.callTool({ name, arguments: { token, ...given } });
  // A call in the night may be over before its answer arrives.
  assert.ok(!result.isError || name === "act", result.content[0].text);
  return result.structuredContent;
}

let report = {};
while (report.status !== "over") {
  const { ask } = report;
  const move = ask?.kind === "speak" ? { say: "Who is lying?", floor: "move_on" } : null;
  const choice = ask?.takes_speech ? ask.choices[0] : ask?.choices.at(-1);
  report = await (ask ? call("act", { turn: ask.turn, ...(move ?? { choice }) }) : call("read_news"));
}
await client.close();
console.log(report.winner);
