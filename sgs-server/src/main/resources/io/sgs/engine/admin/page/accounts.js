// Finds players by id or name, and bans them.

import { act, report } from './api.js';
import { ask, blankTable, fillTable, find, make } from './dom.js';

/** @typedef {{ id: string, displayName: string, loginName: string | null, online: boolean, banReason: string | null, banEndMillis: number | null }} Account */

/** The text of the last search that was submitted. */
let wanted = '';

/** Refreshes the table. */
export async function accounts() {
  const asked = wanted;
  const rows = asked ? await report('accounts', { find: asked }) : [];
  if (asked === wanted) fillTable('#accounts', rows, asked ? 'No such player.' : 'Search for a player.', COLUMNS);
}

const refresh = () => accounts().catch((failure) => blankTable('#accounts', failure.message));

/** @param {Account} account */
async function ban({ id, displayName }) {
  if (find('#ask-ban', HTMLDialogElement).open) return;
  find('#ask-ban bdi', HTMLElement).textContent = displayName;
  const length = find('#ask-ban select', HTMLSelectElement);
  length.form?.reset();
  const reason = await ask('#ask-ban');
  if (reason === null) return;
  await act('ban', { player: id, reason, ...(length.value ? { seconds: length.value } : {}) });
  await refresh();
}

/** @param {Account} account */
async function lift({ id, displayName }) {
  if (find('#ask-unban', HTMLDialogElement).open) return;
  find('#ask-unban bdi', HTMLElement).textContent = displayName;
  if ((await ask('#ask-unban')) === null) return;
  await act('unban', { player: id });
  await refresh();
}

/** A cell may cut its text short, so the whole of it is in a tooltip. */
const label = (/** @type {string | null} */ text) => make('span', { title: text ?? '' }, text ?? '');

/** @param {Account} account */
function stateOf({ online, banReason, banEndMillis }) {
  if (banReason === null) return online ? 'online' : 'offline';
  const end = banEndMillis === null ? 'for good' : `until ${new Date(banEndMillis).toLocaleString()}`;
  return make('span', { className: 'banned' }, `banned ${end}`);
}

/** @type {import('./dom.js').Column<Account>[]} */
const COLUMNS = [
  { title: 'Display name', cell: (row) => label(row.displayName) },
  { title: 'Login name', cell: (row) => label(row.loginName) },
  { title: 'Id', cell: (row) => label(row.id) },
  { title: 'State', cell: stateOf },
  { title: 'Reason for the ban', cell: (row) => label(row.banReason) },
  {
    title: '',
    cell: (row) => (row.banReason === null ? make('button', { onclick: () => ban(row) }, 'Ban…') : make('button', { onclick: () => lift(row) }, 'Lift ban…')),
    number: true,
  },
];

find('#accounts form', HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  wanted = find('#accounts input', HTMLInputElement).value.trim();
  refresh();
};
