export const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** Leaves the same text alone, so that this may be called in every frame and a screen reader says it once. */
export function setText(/** @type {string} */ id, /** @type {string | number} */ text) {
  const element = byId(id);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** Makes an element. A string among the children becomes text, and never HTML. */
export function make(/** @type {string} */ tag, /** @type {object} */ properties, /** @type {(Node | string)[]} */ ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Shows a line of news for a few seconds. */
export function tell(/** @type {string} */ news) {
  const line = make('p', {}, news);
  line.onanimationend = () => line.remove();
  byId('feed').append(line);
}

/** Runs an action, and tells the player if it is refused. */
export async function attempt(/** @type {() => unknown} */ action) {
  try {
    await action();
  } catch (refusal) {
    const { code, message } = /** @type {Error & { code?: string }} */ (refusal);
    tell(code === 'client_too_old' ? 'The game has changed. Reload the page.' : message);
  }
}

export function onClick(/** @type {string} */ id, /** @type {() => unknown} */ action) {
  byId(id).onclick = () => attempt(action);
}

/** The action is given the value of the button that was pressed. */
export function onSubmit(/** @type {string} */ id, /** @type {(button: string) => unknown} */ action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    attempt(() => action(event.submitter?.getAttribute('value') ?? ''));
  };
}

/** Makes a row of a list: a text that takes the spare width, and then notes or buttons. */
export const row = (/** @type {string} */ text, /** @type {(Node | string)[]} */ ...rest) => make('li', {}, make('bdi', {}, text), ...rest);

export const button = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
  make('button', { className: 'quiet', onclick: () => attempt(action) }, label);
