// Players' text reaches the page only as text nodes, never as markup.

export function byId(/** @type {string} */ id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Does nothing if the text is there already, as it is in most frames. */
export function setText(/** @type {Element} */ target, /** @type {string} */ text) {
  if (target.textContent !== text) target.textContent = text;
}
