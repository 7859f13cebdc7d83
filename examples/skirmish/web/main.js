// Joins the parts: controls -> room -> view and panels. The lobby and the bag go by ordinary requests.

import { RecordClient } from './sgs/records.js';
import { RoomClient } from './sgs/rooms.js';
import { showBag } from './bag.js';
import { Controls } from './controls.js';
import { attempt, onClick, setText } from './dom.js';
import { showAccount } from './lobby/account.js';
import { showMarket } from './lobby/market.js';
import { showParty } from './lobby/party.js';
import { showQueue } from './lobby/queue.js';
import { refreshRanks } from './lobby/ranks.js';
import { Panels } from './panels.js';
import { fires, obey } from './rules.js';
import { View } from './view.js';

/** @import { Client, Room } from './types.js' */

/** @type {Client} A session outlives a lost connection, a reload and a restart. */
export const client = new RecordClient({ version: 1, resume: true, storageKey: 'skirmish' });

/** @type {Room} This and the client are exported for tests, and for the browser's console. */
export const room = new RoomClient(client);

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('#field'));
const controls = new Controls(canvas);
const view = new View(canvas, room, controls);
const panels = new Panels(room);
showBag(client);

const fighters = room.entities('Fighter');
/** The room ignores inputs once the time is up, so predicting them would make the fighter stutter. */
const isOver = () => room.state?.secondsLeft === 0;
fighters.predict((fighter, input) => isOver() || obey(fighter, input));
room.input = () => {
  const input = controls.takeInput();
  const me = fighters.mine;
  if (me && !isOver() && fires(me, input)) view.showShot(me, input.aim);
  return input;
};

// For example, ?delay=100&jitter=20&loss=5 adds 100 to 120 ms and loses 5% of the packets.
const query = new URLSearchParams(location.search);
const asked = (/** @type {string} */ name) => Math.max(0, Number(query.get(name)) || 0);
room.simulateNetwork({ delayMillis: asked('delay'), jitterMillis: asked('jitter'), loss: Math.min(1, asked('loss') / 100) });

let myId = '';
const profile = client.mirror('profile');
profile.listen({
  updated() {
    setText('gold', profile.get('me')?.gold ?? 0);
    setText('rating', profile.get('me')?.rating ?? '');
  },
});
showQueue(client);
const refreshParty = showParty(client, () => myId);
const refreshMarket = showMarket(client);
const refreshLobby = () => Promise.all([refreshRanks(client), refreshMarket()]);

onClick('watch', () => client.request('Watch', { name: query.get('watch') }));
onClick('leave', () => client.request('LeaveMatch', {}));
room.onjoin = () => (document.body.dataset.screen = 'match');
room.onleave = () => {
  document.body.dataset.screen = 'lobby';
  if (client.connected) attempt(refreshLobby);
};

showAccount(client, ({ id }) => {
  myId = id;
  refreshParty();
  return refreshLobby();
});

requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  room.update();
  if (document.body.dataset.screen !== 'match') return;
  view.draw();
  panels.update();
});
