// "sgs dev" adds this module to each page of the game. It shows the build's problems over the page,
// and reloads the page when its files or its world have changed.

import { button, make } from './dom.js';
import { problemCards } from './problems.js';
import { route, watchStatus } from './server.js';

/** @import { Problem, Status } from './server.js' */

/** @type {Status | null} */
let last = null;

/** @type {string[]} Each problem as JSON. An id would not do, since a restart may count from 1 again. */
let shown = [];

const cards = make('div', {});
const panel = make('section', { hidden: true, role: 'alert' }, button('Dismiss', () => setOpen(false), 'dismiss'), cards);
const badge = Object.assign(button('', () => setOpen(true), 'badge'), { hidden: true });
const link = make('a', { href: route('./'), target: 'sgs-playground' }, 'Playground');
const content = make('div', { hidden: true }, panel, make('nav', {}, badge, link));

// A policy of 'self' allows a linked style sheet, and forbids an inline one.
const style = make('link', { rel: 'stylesheet', href: route('live.css'), onload: () => (content.hidden = false) });
const host = Object.assign(document.createElement('sgs-dev'), { id: 'sgs-dev', popover: 'manual' });
host.attachShadow({ mode: 'open' }).append(style, content);

// A click on a control leaves the keyboard with the game, and the game does not take it for a move.
content.addEventListener('mousedown', (event) => /** @type {Element} */ (event.target).matches('a, button, summary') && event.preventDefault());
for (const type of ['pointerdown', 'mousedown', 'touchstart', 'click', 'wheel']) {
  content.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
}

/** @param {boolean} open */
function setOpen(open) {
  panel.hidden = !open;
  badge.hidden = open || shown.length === 0;
  for (const control of content.querySelectorAll('section, a, button, summary')) control.setAttribute('tabindex', '-1');
  // The host is outside the body, which a game may replace. Showing it afresh puts it above any open dialog.
  document.documentElement.append(host);
  host.showPopover?.();
}

/** @param {Problem[]} problems */
function show(problems) {
  const before = shown;
  shown = problems.map((problem) => JSON.stringify(problem));
  if (shown.join() === before.join()) return;
  cards.replaceChildren(...problemCards(problems));
  badge.textContent = problems.length === 1 ? '1 problem' : `${problems.length} problems`;
  setOpen(shown.length > 0 && (!panel.hidden || shown.some((problem) => !before.includes(problem))));
}

setOpen(false);
watchStatus((status) => {
  if (last && (status.pages !== last.pages || status.world !== last.world)) location.reload();
  last = status;
  show(status.problems);
});
