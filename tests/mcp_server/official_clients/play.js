// node play.js VERSION COMMAND...
// Plays a match through the official TypeScript SDK, cancelling one call and killing one server.
import assert from "node:assert/strict";

const [version, command, ...args] = process.argv.slice(2);
const isPinned = version >= "2026";
const [{ Client }, { StdioClientTransport }] = await Promise.all(
  (isPinned ? ["client", "client/stdio"] : ["sdk/client/index.js", "sdk/client/stdio.js"]).map(
    (module) => import(`@modelcontextprotocol/${module}`),
  ),
);

async function connect() {
  const options = isPinned ? { versionNegotiation: { mode: { pin: version } } } : {};
  const client = new Client({ name: "test", version: "1" }, options);
  const transport = new StdioClientTransport({ command, args, env: process.env });
  await client.connect(transport);
  assert.equal((await client.listTools()).tools.length, 6);
  async function call(name, given = {}, how = {}) {
    const request = { name, arguments: given };
    const result = await (isPinned
      ? client.callTool(request, how)
      : client.callTool(request, undefined, how));
    assert.ok(!result.isError, result.content[0].text);
    return result.structuredContent;
  }
  return { client, transport, call };
}

const move = ({ ask }) => ({ turn: ask.turn, choice: ask.choices[0] });

let { client, transport, call } = await connect();
const first = await call("start_match", { board: "party6", role: "werewolf", open_floor: true });
// A move lasts at least a second, so this one is cancelled before it is answered.
await assert.rejects(call("act", move(first), { signal: AbortSignal.timeout(300) }));
const later = await call("read_news");
const whole = await call("read_news", { from_start: true });
assert.deepEqual([...first.news, ...later.news], whole.news);

const closed = new Promise((resolve) => (client.onclose = resolve));
process.kill(transport.pid, "SIGKILL");
await closed;
({ client, call } = await connect());
let report = await call("read_news");
assert.deepEqual(report, whole);
// It cuts in after each set speech, and moves on after one remark.
const floors = { speak: "cut_in", remark: "move_on" };
while (report.ask) {
  const floor = floors[report.ask.kind];
  const said = floor && { turn: report.ask.turn, say: "Who is lying?", floor };
  report = await call("act", said || move(report));
}
await client.close();
console.log(report.winner);
