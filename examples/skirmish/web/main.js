// Joins the parts: controls -> room -> view and panels. The lobby and the bag go by ordinary requests.

import { RecordClient } from './sgs/records.js';
import { RoomClient } from './sgs/rooms.js';
import { showBag } from './bag.js';
import { Controls } from './controls.js';
import { byId, setText } from './dom.js';
import { Panels } from './panels.js';
import { fires, obey } from './rules.js';
import { View } from './view.js';

/** @import { Client, Room } from './types.js' */

/** @type {Client} A session outlives a lost connection, a reload and a restart. */
const client = new RecordClient({ resume: true, storageKey: 'skirmish' });

/** @type {Room} It is exported for tests, and for the browser's console. */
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

function showTitle(reason = '') {
  document.body.dataset.screen = 'title';
  setText('refusal', reason);
}

async function enter(/** @type {boolean} */ watching) {
  try {
    if (!client.connected) await client.login(byId('name').value.trim());
    await (watching ? client.request('Watch', { player: query.get('watch') }) : client.request('Play', {}));
    document.body.dataset.screen = 'match';
  } catch (refusal) {
    // Logging out lets the player try again under another name.
    if (client.connected) client.logout({ force: true });
    showTitle(/** @type {Error} */ (refusal).message);
  }
}

byId('title').onsubmit = (event) => {
  event.preventDefault();
  enter(event.submitter?.getAttribute('value') === 'watch');
};
byId('leave').onclick = () => client.logout({ force: !room.live });
client.ondisconnect = ({ reason }) => document.body.dataset.screen === 'match' && showTitle(reason ?? '');

// A match that closes tells its players so. A spectator only finds that the room has gone.
client.on('MatchOver', () => enter(false));
let watching = false;
room.onjoin = () => (watching = room.spectator);
room.onleave = () => watching && client.connected && enter(true);

if (client.restore()) document.body.dataset.screen = 'match';

requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  room.update();
  view.draw();
  panels.update();
});
