// The Colyseus baseline. It answers the harness on its standard streams, as ServerMain does.
import { createInterface } from 'node:readline';
import { matchMaker, Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { games } from './games.js';
import { read, readLive, setTicking } from './probe.js';
import { playSkirmish } from './skirmish.js';

const [game, roomCount, address] = process.argv.slice(2);
const BACKLOG = 65_535;
const startMillis = performance.now();

class LoadRoom extends Room {
  onCreate({ id }) {
    this.roomId = id;
    this.autoDispose = false;
    this.patchRate = null; // Skirmish sends its patch after each tick, and the rest have no state.
    (game === 'ROOMS' ? playSkirmish : games[game])(this);
  }
}

const transport = new WebSocketTransport({
  maxPayload: 128 * 1024,
  pingInterval: 25_000, // As seldom as SGS, where its default is every 3 s.
});
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('load', LoadRoom);
await server.listen(0, address, BACKLOG);
// Opened beforehand, because clients that race to create a room can end up in two.
for (let room = 0; room < Number(roomCount); room++) {
  await matchMaker.createRoom('load', { id: `room-${room}` });
}

function answer(text) {
  console.log(`\n@harness ${text}`);
}

const { port } = transport.server.address();
answer(`${port} ${Math.round((performance.now() - startMillis) * 1e6)}`);
setTicking(true);
for await (const question of createInterface({ input: process.stdin })) {
  const sessions = matchMaker.stats.local.ccu;
  if (question === 'read' || question === 'read-live') {
    answer(question === 'read' ? read(sessions) : readLive(sessions));
  } else {
    setTicking(question === 'tick-on');
    answer('done');
    if (question === 'stop') {
      break;
    }
  }
}
process.exit(0);
