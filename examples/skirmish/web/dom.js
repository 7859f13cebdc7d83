export const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** Leaves the same text alone, so that this may be called in every frame and a screen reader says it once. */
export function setText(/** @type {string} */ id, /** @type {string | number} */ text) {
  const element = byId(id);
  if (element.textContent !== String(text)) element.textContent = String(text);
}
