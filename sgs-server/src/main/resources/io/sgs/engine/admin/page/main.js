// Shows the view that the URL names, and keeps it fresh.

import { accounts } from './accounts.js';
import { act, report } from './api.js';
import { ask, blankTable, find, notify } from './dom.js';
import { bindings, channels, players } from './listings.js';
import { refreshPlots, skipPlots } from './live.js';
import { showObject } from './objects.js';
import { contention, largest, nodes, rooms, slowest, tasks } from './tables.js';
import { clock } from './units.js';

const REFRESH_MILLIS = 1000;

/** @typedef {Record<string, () => Promise<void>>} Sections What refreshes each table, by its section's id. */

const VIEWS = new Map(
  /** @type {[string, Sections][]} */ ([
    ['live', {}],
    ['slow', { contention, slowest, largest }],
    ['world', { players, channels, tasks }],
    ['people', { accounts }],
    ['matches', { rooms }],
    ['objects', { bindings }],
    ['cluster', { nodes }],
  ]),
);

/** What a view covers in a cluster, where its headings do not say. */
const SCOPES = new Map([
  ['live', 'These plots show this node alone.'],
  ['matches', 'These are the rooms of this node alone.'],
  ['world', 'These lists cover all nodes, and a player on any node can be disconnected.'],
]);

const state = find('#state', HTMLElement);
const outage = find('#outage', HTMLElement);
const actions = find('#actions', HTMLFieldSetElement);
const backup = find('#backup', HTMLButtonElement);
const drain = find('#drain', HTMLElement);
const reopen = find('#reopen', HTMLElement);
let view = 'live';
let lastAnswer = '';

async function refreshStatus() {
  const status = await report('status');
  const draining = status.state === 'draining';
  find('#name', HTMLElement).textContent = status.name;
  document.title = `${status.name} · SGS console`;
  document.body.classList.toggle('cluster', status.node !== null);
  find('#node', HTMLElement).textContent = `node ${status.node}`;
  find('#build', HTMLElement).textContent = `build ${status.build}`;
  find('nav a[href="#people"]', HTMLElement).hidden = !status.accounts;
  if (view === 'people' && !status.accounts) location.replace('#live');
  state.textContent = draining ? `draining, ${status.drainSeconds} s left` : status.state;
  state.className = status.state;
  drain.hidden = draining;
  reopen.hidden = !draining;
}

function refreshView() {
  const sections = Object.entries(VIEWS.get(view) ?? {});
  return Promise.all(sections.map(([id, refresh]) => refresh().catch((failure) => blankTable(`#${id}`, failure.message))));
}

/** Takes away all that would pass for the present state of the server. */
function showOutage(/** @type {Error} */ failure) {
  state.textContent = 'no answer';
  state.className = '';
  outage.textContent = failure.message + lastAnswer;
  outage.hidden = false;
  actions.disabled = true;
  skipPlots();
  for (const id of [...VIEWS.values()].flatMap(Object.keys)) blankTable(`#${id}`, 'Unknown until the server answers.');
}

function navigate() {
  const [name, query = ''] = location.hash.slice(1).split('?');
  view = VIEWS.has(name) ? name : 'live';
  for (const each of VIEWS.keys()) {
    find(`#view-${each}`, HTMLElement).hidden = each !== view;
    find(`nav a[href="#${each}"]`, HTMLElement).setAttribute('aria-current', String(each === view));
  }
  find('#scope', HTMLElement).textContent = SCOPES.get(view) ?? '';
  notify('');
  showObject(view === 'objects' ? query : '');
  refreshView();
}

/** Each round waits for the last, so that a slow server is asked less. */
async function poll() {
  try {
    await refreshStatus();
    await refreshPlots();
    lastAnswer = ` The last report came at ${clock(Date.now() / 1000)}.`;
    if (!outage.hidden) {
      outage.hidden = true;
      actions.disabled = false;
      navigate();
    } else if (!document.hidden && view !== 'objects' && view !== 'people') {
      // Those views need the token, and whoever has declined to give it would be asked every second.
      await refreshView();
    }
  } catch (failure) {
    showOutage(/** @type {Error} */ (failure));
  }
  setTimeout(poll, REFRESH_MILLIS);
}

drain.onclick = async () => {
  const seconds = await ask('#ask-drain');
  if (seconds !== null) await act('drain', { seconds });
};
backup.onclick = async (/** @type {MouseEvent} */ event) => {
  // A small world is backed up between the two halves of a double click.
  if (event.detail > 1) return;
  backup.disabled = true;
  notify('Backing up…');
  await act('backup');
  backup.disabled = false;
};
find('#reload', HTMLElement).onclick = async () => {
  if ((await ask('#ask-reload')) === null) return;
  notify('Checking the new build…');
  await act('reload');
};
reopen.onclick = () => act('reopen');
addEventListener('hashchange', navigate);
navigate();
poll();
