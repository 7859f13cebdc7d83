// Joins the parts: server -> match -> view and panels, and pointer -> pilot -> server.

import { Client } from './sgs/client.js';
import { Brush } from './art/brush.js';
import { drawSnowfall } from './art/effects.js';
import { drawDuel, drawNight } from './art/title.js';
import { byId } from './dom.js';
import { Match } from './match.js';
import * as messages from './messages.js';
import { leaveDialog, showHint, showPlainResult, showScores, showScreen, tell } from './panels.js';
import { Pilot } from './pilot.js';
import { Valley } from './valley.js';
import { View } from './view.js';

/** @import { Channel } from './sgs/client.js' */

const CELEBRATION_MILLIS = 1800;
const calm = matchMedia('(prefers-reduced-motion: reduce)');
const ground = new Brush(/** @type {HTMLCanvasElement} */ (document.querySelector('#ground')));
const field = new Brush(/** @type {HTMLCanvasElement} */ (document.querySelector('#field')));

const client = new Client({ resume: true, storageKey: 'snowman' });

/** @type {{ valley: Valley, pace: number } | null} */
let welcome = null;
/** @type {Match | null} */
let match = null;
/** @type {{ pilot: Pilot, view: View } | null} */
let scene = null;
let resultTimer = 0;
let dragging = false;

/** From losing the link until the RECAP. What was missed comes late, and snowmen have walked on. */
let behind = false;

const send = (/** @type {Uint8Array} */ bytes) => client.send(bytes);

client.onmessage = receive;
client.onjoin = (/** @type {Channel} */ channel) => {
  byId('words').disabled = false;
  channel.onmessage = receive;
  channel.onleave = () => (byId('words').disabled = true);
};
client.onreconnecting = () => setBehind(true);
client.onreconnected = () => {
  if (!welcome) send(messages.hello());
  send(messages.recap());
};
client.ondisconnect = (/** @type {{ reason: string | null }} */ { reason }) => backToTitle(`The connection has ended. ${reason ?? ''}`);

async function logIn() {
  byId('play').disabled = true;
  try {
    await client.login(byId('name').value.trim());
    send(messages.hello());
    if (!match) showScreen('lobby');
  } catch (refusal) {
    backToTitle(/** @type {Error} */ (refusal).message);
  }
}

function setBehind(/** @type {boolean} */ is) {
  behind = is;
  byId('reconnecting').hidden = !behind;
}

function backToTitle(/** @type {string} */ problem) {
  welcome = null;
  setBehind(false);
  setMatch(null);
  byId('problem').textContent = problem;
  byId('play').disabled = false;
  showScreen('title');
}

function receive(/** @type {Uint8Array} */ bytes) {
  const message = messages.decode(bytes);
  const now = performance.now();
  if (!message) return;
  if (message.type === 'WELCOME') {
    welcome = { valley: new Valley(message.map), pace: message.pace };
    setMatch(match);
  }
  if (message.type === 'NEWGAME') setMatch(new Match(message.yourId));
  if (message.type === 'READY') send(messages.ready());
  if (message.type === 'SCORES') showScores(message, match?.me?.name ?? '');
  if (message.type === 'ENDGAME' && match) resultTimer = window.setTimeout(() => showScreen('result'), CELEBRATION_MILLIS / match.pace);
  if (message.type === 'RECAP') {
    setBehind(false);
    if (message.phase === 'lobby') showScreen('lobby');
    // If we still have a seat in that match, its ENDGAME comes next.
    if (message.phase === 'over' && !match?.winner) showPlainResult('Match over');
  }
  if (match) {
    tell(message, match);
    match.apply(message, now);
    scene?.view.show(message, now);
    showHint(match, now);
  }
}

/** There is a scene once we have both a match and the map, which may come in either order. */
function setMatch(/** @type {Match | null} */ next) {
  clearTimeout(resultTimer);
  match = next;
  scene = null;
  if (match) showScreen('match');
  if (match && welcome) {
    match.pace = welcome.pace;
    scene = { pilot: new Pilot(match, welcome.valley, send), view: new View(ground, field, welcome.valley, match) };
  } else {
    byId('tags').replaceChildren();
    drawNight(ground);
  }
}

function fit() {
  ground.reset();
  field.reset();
  if (ground.width === 0 || ground.height === 0) return;
  if (scene) scene.view.fit();
  else drawNight(ground);
}

function drawFrame() {
  const now = performance.now();
  requestAnimationFrame(drawFrame);
  field.clear();
  if (match) showHint(match, now);
  if (scene) scene.view.draw(scene.pilot, now);
  else drawDuel(field, calm.matches ? 1 : now / 1000);
  if (!calm.matches) drawSnowfall(field, now / 1000);
}

byId('title').onsubmit = (event) => {
  event.preventDefault();
  logIn();
};
byId('say').onsubmit = (event) => {
  event.preventDefault();
  if (byId('words').value.trim()) send(messages.chat(byId('words').value.trim()));
  byId('words').value = '';
  byId('words').blur();
};
byId('rematch').onclick = () => {
  send(messages.rematch());
  setMatch(null);
  showScreen('lobby');
};
byId('leave').onclick = () => leaveDialog.showModal();
byId('really-leave').onclick = () => {
  send(messages.leave());
  setMatch(null);
  showPlainResult('You left');
};
onkeydown = (event) => {
  if (event.key === 'Enter' && event.target === document.body && !byId('words').disabled) {
    event.preventDefault();
    byId('words').focus();
  }
};

byId('stage').onpointerdown = (event) => {
  if (!scene || event.button !== 0) return;
  const order = scene.view.orderAt(event);
  scene.pilot.order(order);
  dragging = 'goal' in order;
};
byId('stage').onpointermove = (event) => {
  const order = scene?.view.orderAt(event);
  byId('stage').style.cursor = order && 'target' in order ? 'crosshair' : '';
  if (dragging && event.buttons === 1 && order && 'goal' in order) scene?.pilot.order(order);
};
onpointerup = () => (dragging = false);

fit();
onresize = fit;
drawFrame();
if (client.restore()) showScreen('returning');
// Not in drawFrame, which stops while the page is hidden.
setInterval(() => behind || scene?.pilot.tick(performance.now()), 25);
