// The list of what all players have sent and heard.

import { byId, make, shorten } from './dom.js';

const MAX_ENTRIES = 300;
const MAX_CHARACTERS = 2000;

/** @type {HTMLOListElement} */
const list = byId('log');
let chosenName = '';

/** @param {string} text */
export const detail = (text) => make('code', {}, shorten(text, MAX_CHARACTERS));

/**
 * Adds an entry, and returns it so that an answer can be added later.
 * @param {string} player
 * @param {string} summary
 * @param {string} [body]
 * @param {'event' | 'failure' | ''} [className]
 */
export function log(player, summary, body = '', className = '') {
  const time = make('time', { className: 'note' }, new Date().toLocaleTimeString());
  const entry = make('li', {}, time, make('b', {}, make('bdi', {}, player)), ' ', make('span', { className }, summary), ' ', detail(body));
  entry.dataset.player = player;
  entry.classList.toggle('chosen', player === chosenName);
  list.prepend(entry);
  list.children[MAX_ENTRIES]?.remove();
  return entry;
}

/** @param {string} player The one whose entries the filter keeps. */
export function chooseInLog(player) {
  chosenName = player;
  for (const entry of list.querySelectorAll('li')) entry.classList.toggle('chosen', entry.dataset.player === player);
}

byId('clear').onclick = () => list.replaceChildren();
