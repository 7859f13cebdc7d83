// A session passes from one page of a tab to the next through sessionStorage. It is there only in
// between: a page hangs up before it saves, and the next removes what it takes. So what is saved is
// never behind what was acknowledged, and a duplicated tab, which copies the storage, copies nothing.

import { fromBase64, toBase64 } from './frames.js';
import { Itinerary } from './itinerary.js';
import { Ledger } from './ledger.js';

/** @import { Bytes } from './frames.js' */
/** @typedef {{ ledger: Ledger, servers: Itinerary, channels: { name: string, id: Bytes }[] }} Handover */

/**
 * @param {string} storageKey
 * @param {Handover} session
 * @returns {string | null} what was stored, or null if the storage is full or forbidden
 */
export function handOver(storageKey, { ledger, servers, channels }) {
  const text = JSON.stringify({
    ledger: ledger.save(),
    servers: servers.save(),
    channels: channels.map(({ name, id }) => [name, toBase64(id)]),
  });
  try {
    sessionStorage.removeItem(storageKey);
    sessionStorage.setItem(storageKey, text);
    return text;
  } catch {
    return null;
  }
}

/**
 * @param {string} storageKey
 * @returns {Handover | null} null if there is none that can be read
 */
export function takeOver(storageKey) {
  try {
    const { ledger, servers, channels } = JSON.parse(sessionStorage.getItem(storageKey) ?? '');
    sessionStorage.removeItem(storageKey);
    return {
      ledger: Ledger.restore(ledger),
      servers: Itinerary.restore(servers),
      channels: channels.map((/** @type {string[]} */ [name, id]) => ({ name, id: fromBase64(id) })),
    };
  } catch {
    return null;
  }
}

/**
 * For a page that the Back button has revived. Returns false if another has had the session since.
 * @param {string} storageKey
 * @param {string | null} stored What handOver returned.
 */
export function takeBack(storageKey, stored) {
  if (stored === null) return true;
  if (sessionStorage.getItem(storageKey) !== stored) return false;
  sessionStorage.removeItem(storageKey);
  return true;
}
