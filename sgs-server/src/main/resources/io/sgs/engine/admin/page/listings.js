// The lists of names, which the server searches and gives a page at a time. Each is a function that refreshes its table.

import { act, report } from './api.js';
import { ask, blankTable, fillTable, find, make } from './dom.js';
import { objectLink } from './objects.js';
import { classLabel } from './tables.js';
import { count } from './units.js';

const TYPING_MILLIS = 250;

/**
 * The section's inputs are named after the parameters that they fill.
 * @template R
 * @param {string} name
 * @param {import('./dom.js').Column<R>[]} columns
 */
function listing(name, columns) {
  const section = `#${name}`;
  const inputs = [...find(section, HTMLElement).querySelectorAll('input')];
  const back = find(`${section} .back`, HTMLButtonElement);
  const more = find(`${section} .more`, HTMLButtonElement);
  /** @type {string[]} Where each page after the first has begun, up to the one on show. */
  let starts = [];
  let typing = 0;

  const query = () => ({
    ...Object.fromEntries(inputs.map((input) => [input.name, input.value])),
    ...(starts.length ? { from: starts[starts.length - 1] } : {}),
  });

  const refresh = async () => {
    const asked = query();
    const { rows, next } = await report(name, asked);
    if (JSON.stringify(asked) !== JSON.stringify(query())) return;
    const before = starts;
    back.disabled = before.length === 0;
    back.onclick = () => turnTo(before.slice(0, -1));
    more.disabled = next === null;
    more.onclick = () => turnTo([...before, next]);
    back.hidden = more.hidden = back.disabled && more.disabled;
    fillTable(section, rows, next === null ? 'None.' : 'None so far. The next page searches on.', columns);
  };

  const turnTo = (/** @type {string[]} */ pages) => {
    starts = pages;
    refresh().catch((failure) => blankTable(section, failure.message));
  };

  for (const input of inputs) {
    input.oninput = () => {
      clearTimeout(typing);
      typing = setTimeout(() => turnTo([]), TYPING_MILLIS);
    };
  }
  return refresh;
}

/** @param {{ name: string, shownAs?: string }} row */
const nameLabel = ({ name, shownAs = name }) => make('span', { title: name }, shownAs);

/** @typedef {{ name: string, session: number, address: string | null, node: number | null, dropped: boolean }} Player */

/**
 * Rows move as players come and go, so a click may land on another player's button. Hence the question.
 * @param {Player} player
 */
async function disconnect({ name, session }) {
  if (find('#ask-disconnect', HTMLDialogElement).open) return;
  find('#ask-disconnect bdi', HTMLElement).textContent = name;
  if ((await ask('#ask-disconnect')) !== null) await act('disconnect', { session });
}

/** @param {Player} player */
const dropped = ({ address }) =>
  make('span', { className: 'dropped', title: `It logged in from ${address ?? 'an unknown address'}, has lost its link, and may resume.` }, 'dropped');

/** @type {import('./dom.js').Column<Player>[]} */
const PLAYERS = [
  { title: 'Name', cell: nameLabel },
  { title: 'Address', cell: (row) => (row.dropped ? dropped(row) : (row.address ?? '')) },
  { title: 'Node', cell: (row) => String(row.node), className: 'clustered' },
  { title: '', cell: (row) => make('button', { onclick: () => disconnect(row) }, 'Disconnect'), number: true },
];
export const players = listing('players', PLAYERS);

/** @type {import('./dom.js').Column<{ name: string, shownAs: string, members: number, exact: boolean }>[]} */
const CHANNELS = [
  { title: 'Name', cell: nameLabel },
  { title: 'Members', cell: (row) => count(row.members) + (row.exact ? '' : ' or more'), number: true },
];
export const channels = listing('channels', CHANNELS);

/** @type {import('./dom.js').Column<{ name: string, shownAs: string, id: number, className: string }>[]} */
const BINDINGS = [
  { title: 'Name', cell: nameLabel },
  { title: 'Class', cell: (row) => classLabel(row.className) },
  { title: 'Object', cell: (row) => objectLink(row.id), number: true },
];
export const bindings = listing('bindings', BINDINGS);
