// The routes of "sgs dev", which are beside this module.

/**
 * @typedef {object} Problem
 * @property {number} id
 * @property {'compile' | 'build' | 'world' | 'exception'} kind
 * @property {string} message
 * @property {string | null} file
 * @property {number | null} line
 * @property {string | null} source The text of that line.
 * @property {string | null} stack
 *
 * @typedef {object} Status
 * @property {string} name
 * @property {string} build It is empty while the game cannot start.
 * @property {string} version It changes with each swap or restart.
 * @property {string} world It changes when a fresh world replaces the old.
 * @property {string} pages It changes when a static file does.
 * @property {'serving' | 'building'} state
 * @property {'name' | 'password' | 'accounts' | 'other'} login
 * @property {number} nowMillis
 * @property {number} aheadMillis
 * @property {Problem[]} problems
 */

const POLL_MILLIS = 250;

/** @param {string} path */
export const route = (path) => new URL(path, import.meta.url).href;

/**
 * Asks for the status for as long as the page is open, one request at a time. A request fails during a
 * restart and hangs at a breakpoint. Neither is an error, so there is no time limit.
 * @param {(status: Status) => unknown} listener The next request waits for it.
 */
export async function watchStatus(listener) {
  for (;;) {
    const status = await fetch(route('status'), { cache: 'no-store' })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (status) await Promise.resolve(status).then(listener).catch(reportError);
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
  }
}

/**
 * Resolves with the server's sentence, whether or not it has obeyed.
 * @param {string} path
 */
export function command(path) {
  return fetch(route(path), { method: 'POST' })
    .then((response) => response.text())
    .catch(() => 'The server did not answer. It may be restarting.');
}
