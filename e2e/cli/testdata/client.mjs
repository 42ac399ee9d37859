// An MCP client on the official TypeScript SDK, steered by a test: a JSON command
// on each line of stdin, and a JSON report of each event on stdout.
// Usage: client.mjs plain|elicit|screenless COMMAND ARGUMENT...
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const [mode, command, ...args] = process.argv.slice(2);
const report = (event) => console.log(JSON.stringify(event));

const client = new Client(
  { name: 'test', version: '1' },
  { capabilities: mode === 'plain' ? {} : { elicitation: {} } },
);
let answer;
if (mode === 'elicit') {
  client.setRequestHandler(ElicitRequestSchema, ({ params }, { signal }) => {
    signal.addEventListener('abort', () => report({ kind: 'withdrawn' }));
    report({ kind: 'question', text: params.message });
    return new Promise((resolve) => {
      answer = resolve;
    });
  });
}
if (mode === 'screenless') {
  // Each of the ways in which such a client gets rid of a form, in turn.
  const answers = [{ action: 'decline' }, { action: 'cancel' }, { action: 'accept', content: {} }];
  let forms = 0;
  client.setRequestHandler(ElicitRequestSchema, () => answers[forms++ % answers.length]);
}
const transport = new StdioClientTransport({ command, args, env: process.env });
await client.connect(transport);
report({ kind: 'ready', pid: transport.pid, tools: (await client.listTools()).tools, text: client.getInstructions() });

let call;
for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  if (order.answer) answer(order.answer);
  if (order.cancel) call.abort();
  if (order.name) {
    call = new AbortController();
    const progress = [];
    const { timeout = 180_000, ...request } = order;
    const options = { signal: call.signal, timeout, onprogress: ({ message }) => progress.push(message) };
    client.callTool(request, undefined, options).then(
      ({ content: [first], isError }) => report({ kind: 'result', ...first, isError, progress }),
      (error) => report({ kind: 'failure', text: error.message }),
    );
  }
}
await client.close();
