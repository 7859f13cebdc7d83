// What the other scripts build the page with. Strings become text and never markup, whatever a player typed.

export const $ = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} className @param {(string | Node)[]} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** One of the drawings in art.svg. @param {string} name */
export function picture(name) {
  const blank = document.querySelector('template')?.content.firstElementChild;
  const svg = /** @type {Element} */ (blank?.cloneNode(true));
  svg.setAttribute('aria-label', name.toLowerCase());
  svg.querySelector('use')?.setAttribute('href', `art.svg#${name.toLowerCase()}`);
  return svg;
}

/**
 * Puts a sprite at a place in the meadow, in front of those to its north.
 * @param {HTMLElement} sprite @param {{ x: number, y: number }} at
 */
export function place(sprite, { x, y }) {
  sprite.style.translate = `${x}em ${y}em`;
  sprite.style.zIndex = `${Math.round(1000 + 10 * y)}`;
  return sprite;
}

/** An event handler that shows why its action was refused. @param {() => Promise<unknown>} action */
export const attempt = (action) => (/** @type {Event} */ event) => {
  event.preventDefault();
  notify('');
  action().catch((error) => notify(error.message));
};

export const notify = (/** @type {string} */ text) => $('notice').replaceChildren(text && make('span', '', text));

/** @param {(string | Node)[]} line */
export function log(...line) {
  $('log').append(make('li', '', ...line));
  if ($('log').children.length > 5) $('log').firstElementChild?.remove();
}
