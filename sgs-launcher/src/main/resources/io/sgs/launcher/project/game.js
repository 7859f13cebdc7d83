import { RecordClient } from './sgs/records.js';

/** @import { Api, Deal, Walker } from './api.js' */

/** @type {RecordClient<Api>} A session outlives a lost connection, a reload and a restart. */
const client = new RecordClient({ resume: true, storageKey: 'village' });

const $ = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** Strings become text and never markup, whatever a player typed. */
function make(/** @type {string} */ tag, /** @type {(string | Node)[]} */ ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** An event handler that shows why its action was refused. */
const attempt = (/** @type {() => Promise<unknown>} */ action) => (/** @type {Event} */ event) => {
  event.preventDefault();
  $('notice').textContent = '';
  action().catch((error) => ($('notice').textContent = error.message));
};

const button = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ action) =>
  Object.assign(make('button', label), { onclick: attempt(action) });

function log(/** @type {string} */ line) {
  $('log').append(make('li', line));
  if ($('log').children.length > 100) $('log').firstElementChild?.remove();
  $('log').scrollTop = $('log').scrollHeight;
}

// The zone is drawn entry by entry.
const zone = client.mirror('zone');
const figures = new Map();

function place(/** @type {string} */ name, /** @type {Walker} */ { x, y }) {
  if (!figures.has(name)) figures.set(name, $('board').appendChild(make('span', name)));
  figures.get(name).style.gridArea = `${y + 1} / ${x + 1}`;
  figures.get(name).className = name === sessionStorage.name ? 'me' : '';
}

zone.listen({
  added: place,
  changed: place,
  removed(name) {
    figures.get(name).remove();
    figures.delete(name);
  },
  updated() {
    $('zone').textContent = $('board').className = zone.maps[0] ?? '';
    $('game').hidden = zone.maps.length === 0;
    $('login').hidden = zone.maps.length > 0;
  },
});

// These two are small, and are drawn whole.
const bag = client.mirror('bag');
bag.listen({
  updated: () => $('bag').replaceChildren(...[...bag].map(([item, { count }]) => make('li', `${count} × ${item}`))),
});

const offers = client.mirror('offers');
const offerRow = (/** @type {[string, Deal]} */ [from, deal]) =>
  make(
    'li',
    `${from} offers ${deal.gives} for ${deal.wants} `,
    button('Accept', () => client.request('Accept', { from, deal })),
    button('Decline', () => client.request('Decline', { from })),
  );
offers.listen({ updated: () => $('offers').replaceChildren(...[...offers].map(offerRow)) });

client.on('Said', ({ player, text }) => log(`${player}: ${text}`));
client.on('Traded', (trade) => log(`You got ${trade.got} from ${trade.with}.`));
client.onreconnecting = () => ($('notice').textContent = 'Reconnecting…');
client.onreconnected = () => ($('notice').textContent = '');
client.ondisconnect = ({ reason }) => ($('notice').textContent = reason);

for (const { key, label, dx, dy } of [
  { key: 'ArrowLeft', label: '←', dx: -1, dy: 0 },
  { key: 'ArrowUp', label: '↑', dx: 0, dy: -1 },
  { key: 'ArrowDown', label: '↓', dx: 0, dy: 1 },
  { key: 'ArrowRight', label: '→', dx: 1, dy: 0 },
]) {
  const walk = () => client.request('Walk', { dx, dy });
  $('steps').append(button(label, walk));
  addEventListener('keydown', (event) => {
    if (event.key === key && client.connected && !document.activeElement?.matches('input, select')) attempt(walk)(event);
  });
}

$('gather').onclick = attempt(async () => log(`You found ${await client.request('Gather')}.`));
$('offer').onsubmit = attempt(async () => {
  /** @type {Deal} */
  const deal = $('deal').value === 'GEM' ? { gives: 'GEM', wants: 'APPLE' } : { gives: 'APPLE', wants: 'GEM' };
  await client.request('Offer', { to: $('to').value, deal });
  log('Your offer is made.');
});
$('say').onsubmit = attempt(async () => {
  await client.request('Say', { text: $('text').value });
  $('text').value = '';
});
$('login').onsubmit = attempt(async () => {
  // The server ignores the password until sgs.app.authenticators is set.
  await client.login((sessionStorage.name = $('name').value), $('password').value);
  $('password').value = '';
});
$('logout').onclick = () => client.logout();

client.restore();
