// Pages are built from elements and text nodes alone, so that players' text stays text.

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[T]>>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(text: string, onclick: () => void, className?: string) => HTMLButtonElement} */
export const button = (text, onclick, className = '') => make('button', { type: 'button', onclick, className }, text);

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/** @type {(text: string, limit: number) => string} */
export const shorten = (text, limit) => (text.length > limit ? `${text.slice(0, limit)}… (${text.length} characters)` : text);

/**
 * Leaves a node alone if it has the text already, so that a selection in it survives.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
