// Tables that change many times a second. They are changed in place, so that they can be scrolled and selected.

import { make, setText, shorten } from './dom.js';

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string} note
 * @property {string} [keyTitle] Without it, the keys are not shown.
 * @property {Iterable<[string, any]>} rows Each key, and an object whose fields are the other columns.
 * @property {string} [color]
 */

const MAX_ROWS = 100;
const MAX_CELL_CHARACTERS = 500;

/**
 * Gives an element one child for each item, and reuses those that it has.
 * @type {<T>(parent: Element, items: T[], create: () => Element, fill: (child: any, item: T) => void) => void}
 */
export function mapChildren(parent, items, create, fill) {
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
  items.forEach((item, i) => fill(parent.children[i] ?? parent.appendChild(create()), item));
}

/** @type {(parent: Element, tables: Table[]) => void} */
export function showTables(parent, tables) {
  const caption = () => make('figcaption', {}, make('span', {}), make('span', { className: 'note' }));
  const create = () => make('figure', {}, caption(), make('div', {}, make('table', {}, make('thead', {}), make('tbody', {}))));
  mapChildren(parent, tables, create, showTable);
}

/** @type {(figure: HTMLElement, table: Table) => void} */
function showTable(figure, { title, note, keyTitle, rows, color = '' }) {
  /** @type {[string, any][]} */
  const shown = [];
  for (const row of rows) if (shown.push(row) > MAX_ROWS) break;
  const cut = shown.splice(MAX_ROWS).length > 0;
  const fields = [...new Set(shown.flatMap(([, value]) => Object.keys(value)))];
  const [titleSpan, noteSpan, head, body] = /** @type {NodeListOf<HTMLElement>} */ (figure.querySelectorAll('span, thead, tbody'));
  /** @type {(section: Element, tag: 'th' | 'td', lines: unknown[][]) => void} */
  const fill = (section, tag, lines) =>
    mapChildren(section, lines, () => make('tr', {}), (row, line) => mapChildren(row, line.slice(keyTitle ? 0 : 1), () => make(tag, {}), showCell));
  titleSpan.style.color = color;
  setText(titleSpan, title);
  setText(noteSpan, cut ? `${note}; the first ${MAX_ROWS} are shown` : note);
  fill(head, 'th', shown.length > 0 ? [[keyTitle, ...fields]] : []);
  fill(body, 'td', shown.map(([key, value]) => [key, ...fields.map((field) => value[field])]));
}

/** @type {(cell: HTMLElement, value: unknown) => void} A cell may be too narrow, so its tooltip has the text too. */
function showCell(cell, value) {
  cell.title = shorten(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''), MAX_CELL_CHARACTERS);
  setText(cell, typeof value === 'number' && !Number.isInteger(value) && Math.abs(value) >= 0.01 ? value.toFixed(2) : cell.title);
}
