import { button, make, shorten } from './dom.js';
import { command } from './server.js';

/** @import { Problem } from './server.js' */

const MAX_PROBLEMS = 20;
const MAX_CHARACTERS = 10_000;
const TITLES = { compile: 'Compile error', build: 'Build problem', world: 'The stored world does not fit', exception: 'Exception' };

/**
 * Returns a card for each problem. An offer of a fresh world comes first, so that the limit never hides it.
 * @param {Problem[]} problems
 */
export function problemCards(problems) {
  const sorted = problems.toSorted((a, b) => Number(b.kind === 'world') - Number(a.kind === 'world'));
  const cards = sorted.slice(0, MAX_PROBLEMS).map(card);
  const more = problems.length - cards.length;
  return more > 0 ? [...cards, make('div', { className: 'problem' }, `The terminal has ${more} more.`)] : cards;
}

/** @param {Problem} problem */
function card({ kind, message, file, line, source, stack }) {
  /** @type {(text: string, className: string) => HTMLElement} */
  const block = (text, className) => make('pre', { className }, shorten(text, MAX_CHARACTERS));
  const element = make('div', { className: 'problem' }, make('strong', {}, TITLES[kind]));
  if (file) element.append(' ', make('code', {}, line ? `${file}:${line}` : file));
  element.append(block(message, 'message'));
  if (source) element.append(block(`${line} | ${source.trim()}`, 'source'));
  if (stack) element.append(make('details', {}, make('summary', {}, 'Stack trace'), block(stack, 'stack')));
  if (kind === 'world') {
    const reply = make('span', {}, 'The old world is kept.');
    const start = button('Start a fresh world', async () => {
      start.disabled = true;
      reply.textContent = await command('fresh-world');
      start.disabled = false;
    });
    element.append(start, ' ', reply);
  }
  return element;
}
