// Talks to the admin port. The token is asked for when first needed, and kept for this tab alone.

import { ask, find, notify } from './dom.js';

const READ_MILLIS = 10_000;

/** Fetches an answer. An action has no time limit, because a backup takes as long as it takes. */
async function exchange(/** @type {string} */ url, /** @type {string} */ method, /** @type {Headers} */ headers) {
  try {
    const response = await fetch(url, { method, headers, signal: method === 'GET' ? AbortSignal.timeout(READ_MILLIS) : null });
    return { response, text: await response.text() };
  } catch (cause) {
    throw new Error(method === 'GET' ? 'The server does not answer.' : 'No answer came, so that may or may not have been done.', { cause });
  }
}

/**
 * @param {string} path
 * @param {Record<string, string | number>} [parameters]
 * @param {string} [method]
 * @returns {Promise<string>} the answer; a refusal is thrown with the server's words
 */
export async function request(path, parameters = {}, method = 'GET') {
  const query = new URLSearchParams(Object.entries(parameters).map(([name, value]) => [name, String(value)]));
  for (;;) {
    const token = sessionStorage.getItem('token');
    const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {});
    const { response, text } = await exchange(`${path}?${query}`, method, headers);
    if (response.ok) return text;
    if (response.status !== 401) throw new Error(text);
    find('#wrong-token', HTMLElement).hidden = !token;
    const given = await ask('#ask-token');
    if (given === null) throw new Error('This needs the token.');
    // What no header can hold is no token, and would make every later request fail.
    sessionStorage.setItem('token', given.replace(/[^!-~]/g, '?'));
  }
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} [parameters]
 */
export async function report(name, parameters) {
  return JSON.parse(await request(`api/${name}`, parameters));
}

/**
 * Does an action, and shows how it went.
 * @param {string} name
 * @param {Record<string, string | number>} [parameters]
 */
export function act(name, parameters) {
  return request(`api/${name}`, parameters, 'POST').then(notify, (/** @type {Error} */ failure) => notify(failure.message));
}
