// The form that sends bytes, to a game that is no RecordGame or on a channel of the game's own.

import { Client } from '../client.js';
import { byId } from './dom.js';

/** @import { Player } from './player.js' */

/** @type {HTMLSelectElement} */
const target = byId('target');
let offered = '';

/** @param {Uint8Array} bytes They are shown as text if they look like it, unless the form is set to hex. */
export function describeBytes(bytes) {
  const text = new TextDecoder().decode(bytes);
  if (byId('format').value === 'text' && !/[^\P{Cc}\t\n\r]|\uFFFD/u.test(text)) return JSON.stringify(text);
  return `hex ${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ')}`;
}

/** @param {string} text */
function parseHex(text) {
  if (!/^\s*([\da-f]{2}\s*)*$/i.test(text)) throw new Error('Give two hex digits for each byte, such as 01 ff.');
  return Uint8Array.from(text.match(/\S\S/g) ?? [], (pair) => parseInt(pair, 16));
}

/** @param {Player | undefined} player */
export function showRawForm(player) {
  /** @type {[string, { send: (bytes: Uint8Array) => void }][]} */
  const targets = [...(player?.channels ?? [])].map(([name, channel]) => [`the channel ${name}`, channel]);
  if (player?.client instanceof Client) targets.unshift(['the game', player.client]);
  byId('raw').hidden = targets.length === 0;
  const names = targets.map(([name]) => name);
  if (offered !== JSON.stringify(names)) target.replaceChildren(...names.map((name) => new Option(name, name, false, name === target.value)));
  offered = JSON.stringify(names);
  byId('raw-form').onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      const { value } = byId('content');
      const bytes = byId('format').value === 'hex' ? parseHex(value) : new TextEncoder().encode(value);
      targets[target.selectedIndex][1].send(bytes);
      player?.log(`sent to ${target.value}`, describeBytes(bytes));
    } catch (error) {
      player?.log('could not send', /** @type {Error} */ (error).message, 'failure');
    }
  };
}
