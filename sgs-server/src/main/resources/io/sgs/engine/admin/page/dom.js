// Builds the page from elements and text nodes alone, so that players' text stays text.

/**
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} type
 * @returns {E}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} text Empty hides the notice. */
export function notify(text) {
  const notice = find('#notice', HTMLElement);
  notice.textContent = text;
  notice.hidden = !text;
}

/**
 * Shows a dialog with at most one input.
 * @param {string} selector
 * @returns {Promise<string | null>} null if it was cancelled
 */
export function ask(selector) {
  const dialog = find(selector, HTMLDialogElement);
  const input = dialog.querySelector('input');
  dialog.returnValue = '';
  if (input) input.value = input.defaultValue;
  // The second half of the double click that has opened it must not also answer it.
  dialog.onclick = (event) => void (event.detail > 1 && event.preventDefault());
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => resolve(dialog.returnValue ? (input?.value.trim() ?? '') : null), { once: true });
  });
}

/**
 * @template R
 * @typedef {{ title: string, cell: (row: R) => Node | string, number?: boolean, className?: string }} Column
 */

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Fills a section's table. One that has not changed is left alone, with its focus and selection.
 * @template R
 * @param {string} section
 * @param {R[]} rows
 * @param {string} whenEmpty
 * @param {Column<R>[]} columns
 */
export function fillTable(section, rows, whenEmpty, columns) {
  const content = JSON.stringify([rows, whenEmpty]);
  if (shown.get(section) === content) return;
  shown.set(section, content);
  /**
   * @param {'th' | 'td'} tag
   * @param {(column: Column<R>) => Node | string} cell
   */
  const line = (tag, cell) =>
    make('tr', {}, ...columns.map((column) => make(tag, { className: column.number ? 'number' : (column.className ?? '') }, cell(column))));
  const body = rows.map((row) => line('td', (column) => column.cell(row)));
  const none = make('tr', {}, make('td', { colSpan: columns.length, className: 'none' }, whenEmpty));
  find(`${section} table`, HTMLTableElement).replaceChildren(
    make('thead', {}, line('th', (column) => column.title)),
    make('tbody', {}, ...(body.length ? body : [none])),
  );
}

/**
 * Replaces a section's rows, which may no longer be true, by the reason that there are no newer ones.
 * @param {string} section
 * @param {string} reason
 */
export function blankTable(section, reason) {
  fillTable(section, [], reason, [{ title: '', cell: () => '' }]);
}
