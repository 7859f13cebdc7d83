// The game's messages, as in Messages.java: an opcode byte, then big-endian fields.

/** @import { Point } from './valley.js' */
/** @typedef {'red' | 'blue'} Team */
/** @typedef {{ name: string, wins: number, losses: number }} Score */
/** @typedef {NonNullable<ReturnType<typeof decode>>} Message */

const PHASES = /** @type {const} */ (['lobby', 'loading', 'playing', 'over']);

/** @param {Uint8Array} bytes */
export function decode(bytes) {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let offset = 1;
  const take = (/** @type {number} */ length) => (offset += length) - length;
  const int = () => data.getInt32(take(4));
  const point = () => ({ x: data.getFloat32(take(4)), y: data.getFloat32(take(4)) });
  const team = () => (int() === 0 ? 'red' : 'blue');
  const text = () => new TextDecoder().decode(bytes.subarray(take(int()), offset));
  const scores = () => {
    const top = [];
    while (offset < bytes.length) top.push({ wins: int(), losses: int(), name: text() });
    return top;
  };
  // A flag has its carrier's id and its position; a snowman, its health and its destination.
  const mobs = () => {
    const all = [];
    while (offset < bytes.length) all.push({ id: int(), state: int(), point: point() });
    return all;
  };
  switch (bytes[0]) {
    case 4: return /** @type {const} */ ({ type: 'NEWGAME', yourId: int() });
    case 5: return /** @type {const} */ ({ type: 'STARTGAME' });
    case 6: return /** @type {const} */ ({ type: 'ENDGAME', winner: team() });
    case 7: return /** @type {const} */ ({ type: 'ADDMOB', id: int(), at: point(), kind: int(), team: team(), name: text() });
    case 8: return /** @type {const} */ ({ type: 'REMOVEMOB', id: int() });
    case 9: return /** @type {const} */ ({ type: 'MOVEMOB', id: int(), from: point(), to: point() });
    case 10: return /** @type {const} */ ({ type: 'STOPMOB', id: int(), at: point() });
    case 11: return /** @type {const} */ ({ type: 'ATTACHOBJ', flagId: int(), id: int() });
    case 12: return /** @type {const} */ ({ type: 'ATTACKED', id: int(), targetId: int(), damage: int() });
    case 13: return /** @type {const} */ ({ type: 'RESPAWN', id: int(), at: point() });
    case 14: return /** @type {const} */ ({ type: 'READY' });
    case 15: return /** @type {const} */ ({ type: 'CHAT', id: int(), text: text() });
    case 17: return /** @type {const} */ ({ type: 'WELCOME', pace: int(), map: text() });
    case 18: return /** @type {const} */ ({ type: 'SCORES', wins: int(), losses: int(), top: scores() });
    case 20: return /** @type {const} */ ({ type: 'RECAP', phase: PHASES[int()], mobs: mobs() });
    default: return null;
  }
}

/**
 * @param {number} opcode
 * @param {(number | Point | string)[]} fields A number is sent as an integer.
 */
function encode(opcode, ...fields) {
  const bytes = [opcode];
  const word = new DataView(new ArrayBuffer(4));
  const put = (/** @type {'setInt32' | 'setFloat32'} */ as, /** @type {number} */ value) => {
    word[as](0, value);
    bytes.push(...new Uint8Array(word.buffer));
  };
  for (const field of fields) {
    if (typeof field === 'number') {
      put('setInt32', field);
    } else if (typeof field === 'string') {
      const text = new TextEncoder().encode(field);
      put('setInt32', text.length);
      bytes.push(...text);
    } else {
      put('setFloat32', field.x);
      put('setFloat32', field.y);
    }
  }
  return Uint8Array.from(bytes);
}

export const moveMe = (/** @type {Point} */ from, /** @type {Point} */ to) => encode(0, from, to);
export const attack = (/** @type {number} */ targetId, /** @type {Point} */ from) => encode(1, targetId, from);
export const getFlag = (/** @type {number} */ flagId, /** @type {Point} */ from) => encode(2, flagId, from);
export const score = (/** @type {Point} */ at) => encode(3, at);
export const ready = () => encode(14);
export const chat = (/** @type {string} */ text) => encode(15, text);
export const hello = () => encode(16);
export const rematch = () => encode(19);
export const recap = () => encode(20);
export const leave = () => encode(21);
