// Shows one stored object. Its JSON is never parsed, since that would round a long.

import { request } from './api.js';
import { find, make } from './dom.js';

const MOST_PARTS = 50_000;
const MOST_INDENTS = 40;
const PART = /"@ref":(\d+)|"[^"\\]*(?:\\.[^"\\]*)*"|\[\]|\{\}|[^"[\]{},:\s]+|\S/g;

const output = find('#object', HTMLElement);
let wanted = '';

/** @param {number | string} id */
export const objectLink = (id) => make('a', { href: `#objects?id=${id}` }, String(id));

/** @param {string} json */
function layOut(json) {
  const page = document.createDocumentFragment();
  let depth = 0;
  let parts = 0;
  /** @param {number} change */
  const newLine = (change) => `\n${'  '.repeat(Math.min(MOST_INDENTS, (depth += change)))}`;
  for (const [part, reference] of json.matchAll(PART)) {
    if (++parts > MOST_PARTS) {
      page.append('\n… bin/sgs store dump --object writes the rest.');
      break;
    }
    if (reference) page.append('"@ref": ', objectLink(reference));
    else if (part === '{' || part === '[') page.append(part + newLine(1));
    else if (part === '}' || part === ']') page.append(newLine(-1) + part);
    else if (part === ',') page.append(part + newLine(0));
    else page.append(part === ':' ? ': ' : part);
  }
  return page;
}

/** @param {string} query `id=…` or `name=…`, or empty for no object */
export async function showObject(query) {
  wanted = query;
  output.replaceChildren();
  if (!query) return;
  const content = await request('api/object', Object.fromEntries(new URLSearchParams(query))).then(
    layOut,
    (/** @type {Error} */ failure) => failure.message,
  );
  if (wanted !== query) return;
  output.replaceChildren(content);
  find('#find', HTMLElement).scrollIntoView({ block: 'nearest' });
}

find('#find', HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const by = find('#find select', HTMLSelectElement).value;
  const query = String(new URLSearchParams({ [by]: find('#find input', HTMLInputElement).value }));
  if (query === wanted) showObject(query);
  else location.hash = `#objects?${query}`;
};
