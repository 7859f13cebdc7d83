// Drives the .jslib of the Unity package as BrowserSocket.cs does, with stand-ins for what Emscripten gives it.
// CSharpClientTest runs the server, whose game echoes.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setImmediate as nextFrame } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';

const [OPEN, CLOSED] = [1, 2];
const HEAPU8 = new Uint8Array(64);
const library = {};
const emscripten = { HEAPU8, WebSocket, console, UTF8ToString: String, LibraryManager: { library }, mergeInto: Object.assign, autoAddDeps() {} };
runInNewContext(readFileSync('../clients/csharp/Package/Runtime/Sockets/BrowserSocket.jslib', 'utf8'), emscripten);
emscripten.sgsSockets = library.$sgsSockets;

async function until(condition) {
  for (const deadline = Date.now() + 60_000; !condition(); await nextFrame()) assert.ok(Date.now() < deadline, `Expected ${condition}`);
}

const id = library.SgsSocketOpen(`ws://127.0.0.1:${process.argv[2]}/sgs/ws`);
let received = '';

function send(hex) {
  HEAPU8.set(Buffer.from(hex, 'hex'), 8);
  library.SgsSocketSend(id, 8, hex.length / 2);
}

/** Takes fewer bytes than a message has, so that messages are split. */
function receive() {
  const count = library.SgsSocketReceive(id, 40, 3);
  return (received += Buffer.from(HEAPU8.subarray(40, 40 + count)).toString('hex'));
}

await until(() => library.SgsSocketState(id) === OPEN);
send('00071005000161' + '0000');
await until(() => receive().startsWith('001111'));
send('0003306869' + '000140');
await until(() => receive() && library.SgsSocketState(id) === CLOSED);
assert.match(received, /0003306869.*000141$/);
assert.equal(library.SgsSocketFailed(id), 0);
library.SgsSocketClose(id);

const refused = library.SgsSocketOpen(`ws://127.0.0.1:${process.argv[2]}/elsewhere`);
await until(() => library.SgsSocketState(refused) === CLOSED);
assert.equal(library.SgsSocketFailed(refused), 1);
