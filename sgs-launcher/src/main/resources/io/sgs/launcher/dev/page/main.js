// The playground. This module follows the server's status, and keeps each part of the page up to date.

import { showClock } from './clock.js';
import { byId, setText, shorten } from './dom.js';
import { network } from './network.js';
import { problemCards } from './problems.js';
import { showRawForm } from './raw.js';
import { offerRequests } from './requests.js';
import { showRoom } from './room.js';
import { Roster } from './roster.js';
import { route, watchStatus } from './server.js';
import { showTables } from './tables.js';

/** @import { Status } from './server.js' */

const UPDATE_MILLIS = 15;
const SHOW_MILLIS = 50;
const SILENCE_MILLIS = 2000;

/** @type {Roster | null} */
let roster = null;

/** @type {Status | null} */
let status = null;
let statusMillis = 0;

// What the page has taken in so far, each as JSON.
let [followedBuild, offeredSchema, shownProblems] = ['', '', ''];

/** @param {Status} next */
async function takeStatus(next) {
  [status, statusMillis] = [next, performance.now()];
  document.title = `${next.name} playground`;
  setText(byId('game'), next.name);
  setText(byId('build'), next.build && `Build ${next.build}`);
  showClock(next);
  if (shownProblems !== JSON.stringify(next.problems)) byId('problems').replaceChildren(...problemCards(next.problems));
  shownProblems = JSON.stringify(next.problems);
  if (next.build && followedBuild !== JSON.stringify([next.version, next.world])) await followBuild(next);
}

/** @param {Status} next If its schema cannot be had, the next status brings another try. */
async function followBuild(next) {
  const text = await fetch(route('schema'), { cache: 'no-store' })
    .then((response) => (response.ok ? response.text() : response.status === 404 ? 'null' : ''))
    .catch(() => '');
  if (!text) return;
  const schema = JSON.parse(text);
  roster?.follow(next, schema);
  const { players } = (roster ??= new Roster(next, schema));
  /** @param {boolean} everyone */
  const senders = (everyone) => [...players.values()].filter((player) => (everyone ? player.client.connected : player === roster?.chosen));
  if (schema && text !== offeredSchema) offerRequests(schema, senders);
  byId('requests').hidden = Object.keys(schema?.requests ?? {}).length === 0;
  byId('mirror-section').hidden = !schema;
  [followedBuild, offeredSchema] = [JSON.stringify([next.version, next.world]), text];
}

function describeState() {
  if (!status || performance.now() - statusMillis > SILENCE_MILLIS) return 'No answer: restarting, stopped or at a breakpoint';
  if (status.state === 'building') return 'Building';
  if (!status.build) return 'The game is not running';
  return status.problems.some(({ kind }) => kind !== 'exception') ? 'Serving the last good build' : 'Serving';
}

function show() {
  const state = describeState();
  setText(byId('state'), state);
  byId('state').classList.toggle('good', state === 'Serving');
  if (!roster || document.hidden) return;
  const player = roster.chosen;
  for (const send of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll('.send'))) {
    setText(send, player ? `Send as ${player.login.label}` : 'Log a player in to send');
    send.disabled = byId('send-all').disabled = !player?.client.connected;
  }
  roster.show();
  showRawForm(player);
  showRoom(player);
  const mirrors = [...(player?.mirrors ?? [])].map(([title, mirror]) => {
    const note = mirror.maps.length === 0 ? 'not subscribed' : shorten(`size ${mirror.size}${mirror.ready ? '' : ' so far'}, from ${mirror.maps.join(', ')}`, 200);
    return { title, note, keyTitle: 'key', rows: mirror };
  });
  showTables(byId('mirrors'), mirrors);
}

function readNetwork() {
  if (byId('network').checkValidity()) Object.assign(network, { delayMillis: byId('delay').valueAsNumber, loss: byId('loss').valueAsNumber / 100 });
}

byId('network').oninput = readNetwork;
readNetwork();
watchStatus(takeStatus);
setInterval(() => roster?.players.forEach((player) => player.update()), UPDATE_MILLIS);
setInterval(show, SHOW_MILLIS);
