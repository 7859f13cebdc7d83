// Shows the view that the URL names, and keeps it fresh.

import { act, complain, report } from './api.js';
import { ask, find, notify } from './dom.js';
import { refreshPlots } from './live.js';
import { showObject } from './objects.js';
import { channels, contention, largest, nodes, players, slowest, tasks } from './tables.js';

const REFRESH_MILLIS = 1000;

/** @type {Map<string, (() => Promise<void>)[]>} */
const VIEWS = new Map([
  ['live', []],
  ['slow', [contention, slowest, largest]],
  ['world', [players, channels, tasks]],
  ['objects', []],
  ['cluster', [nodes]],
]);

/** What a view covers in a cluster, where its headings do not say. */
const SCOPES = new Map([
  ['live', 'These plots show this node alone.'],
  ['world', 'These lists cover all nodes, and a player on any node can be disconnected.'],
]);

const state = find('#state', HTMLElement);
const drain = find('#drain', HTMLElement);
const reopen = find('#reopen', HTMLElement);
let view = 'live';

async function refreshStatus() {
  const status = await report('status');
  const draining = status.state === 'draining';
  find('#name', HTMLElement).textContent = status.name;
  document.title = `${status.name} · SGS console`;
  document.body.classList.toggle('cluster', status.node !== null);
  find('#node', HTMLElement).textContent = `node ${status.node}`;
  state.textContent = draining ? `draining, ${status.drainSeconds} s left` : status.state;
  state.className = status.state;
  drain.hidden = draining;
  reopen.hidden = !draining;
}

function refreshView() {
  return Promise.all((VIEWS.get(view) ?? []).map((refresh) => refresh().catch(complain)));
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
    await Promise.all([refreshStatus(), refreshPlots()]);
    if (!document.hidden) await refreshView();
  } catch {
    state.textContent = 'no answer';
    state.className = '';
  }
  setTimeout(poll, REFRESH_MILLIS);
}

drain.onclick = async () => {
  const seconds = await ask('#ask-drain');
  if (seconds !== null) await act('drain', { seconds });
};
reopen.onclick = () => act('reopen');
addEventListener('hashchange', navigate);
navigate();
poll();
