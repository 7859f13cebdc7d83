// The binary protocol's frames: a 16-bit length, an opcode, a body.

export const Opcode = Object.freeze({
  LOGIN: 0x10,
  LOGIN_ACCEPTED: 0x11,
  LOGIN_REFUSED: 0x12,
  LOGIN_REDIRECT: 0x13,
  RESUMABLE_ACCEPTED: 0x1b,
  RESUME: 0x20,
  RESUMED: 0x21,
  RESUME_REFUSED: 0x22,
  PROGRESS: 0x23,
  ACKNOWLEDGE: 0x24,
  PING: 0x25,
  NODES: 0x26,
  MOVE: 0x27,
  MESSAGE: 0x30,
  UNRELIABLE_MESSAGE: 0x31,
  LOGOUT: 0x40,
  LOGGED_OUT: 0x41,
  DISCONNECTED: 0x42,
  JOINED: 0x50,
  LEFT: 0x51,
  CHANNEL_MESSAGE: 0x52,
  UNRELIABLE_CHANNEL_MESSAGE: 0x53,
  ROOM: 0x60,
});

const VERSION = 5;

/** A request to resume has no feature byte, so it announces FEATURE_PATHS by this version. */
export const RESUME_VERSION = 4;

const FEATURE_DISCONNECT_REASON = 1;
const FEATURE_RESUME = 2;
const FEATURE_PATHS = 4;
const MAX_BODY_BYTES = 0xffff - 1;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {string | ArrayBuffer | ArrayBufferView} Payload A string is sent as UTF-8. */

/**
 * @param {ArrayLike<number>[]} parts
 * @returns {Bytes}
 */
export function concat(parts) {
  const all = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

/** @param {number} value */
const short = (value) => [value >> 8, value & 0xff];

/** @param {number} value */
export const int = (value) => [...short(value >>> 16), ...short(value & 0xffff)];

/** @param {bigint} value */
export const long = (value) => [...int(Number(value >> 32n)), ...int(Number(value & 0xffffffffn))];

/** @param {Bytes} body */
export const view = (body) => new DataView(body.buffer, body.byteOffset, body.length);

/** @param {Bytes} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

/**
 * @param {number} opcode
 * @param {ArrayLike<number>[]} fields
 */
export function frame(opcode, ...fields) {
  const bytes = fields.reduce((sum, field) => sum + field.length, 0);
  if (bytes > MAX_BODY_BYTES) {
    throw new RangeError(`${bytes} bytes do not fit a frame, which holds ${MAX_BODY_BYTES}. Send less at a time.`);
  }
  return concat([short(bytes + 1), [opcode], ...fields]);
}

/**
 * @param {string} name
 * @param {string} password
 */
export function loginFrame(name, password, resumable = false) {
  const features = FEATURE_DISCONNECT_REASON | FEATURE_PATHS | (resumable ? FEATURE_RESUME : 0);
  return frame(Opcode.LOGIN, [VERSION], encodeString(name), encodeString(password), [features]);
}

/** @param {Payload} payload */
export function messageFrame(payload) {
  return frame(Opcode.MESSAGE, toBytes(payload));
}

/**
 * @param {Uint8Array} id
 * @param {Payload} payload
 */
export function channelFrame(id, payload) {
  return frame(Opcode.CHANNEL_MESSAGE, short(id.length), id, toBytes(payload));
}

/** @param {Bytes} bytes The frame of a message or a channel message, which is changed and returned. */
export function makeUnreliable(bytes) {
  bytes[2] = bytes[2] === Opcode.MESSAGE ? Opcode.UNRELIABLE_MESSAGE : Opcode.UNRELIABLE_CHANNEL_MESSAGE;
  return bytes;
}

/** @param {Payload} payload */
function toBytes(payload) {
  if (typeof payload === 'string') return new TextEncoder().encode(payload);
  if (ArrayBuffer.isView(payload)) return new Uint8Array(payload.buffer, payload.byteOffset, payload.byteLength);
  if (payload instanceof ArrayBuffer) return new Uint8Array(payload);
  throw new TypeError('A message must be a string, an ArrayBuffer, a typed array or a DataView.');
}

/**
 * A length, then Java's modified UTF-8: each UTF-16 unit on its own, and no zero byte.
 * @param {string} text
 */
function encodeString(text) {
  const bytes = [];
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit > 0 && unit < 0x80) bytes.push(unit);
    else if (unit < 0x800) bytes.push(0xc0 | (unit >> 6), 0x80 | (unit & 0x3f));
    else bytes.push(0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f));
  }
  return concat([short(bytes.length), bytes]);
}

/**
 * Splits a body into a field that follows its 16-bit length, and the rest.
 * @param {Bytes} body
 * @returns {[Bytes, Bytes]}
 */
export function splitField(body) {
  const end = 2 + ((body[0] << 8) | body[1]);
  if (end > body.length) throw new Error('A frame ends in the middle of a field.');
  return [body.subarray(2, end), body.subarray(end)];
}

/**
 * @param {Bytes} body
 * @returns {[string, Bytes]} the string that the body begins with, and the rest
 */
export function splitString(body) {
  const [bytes, rest] = splitField(body);
  let text = '';
  // TextDecoder would refuse the surrogates and the two-byte zero of modified UTF-8.
  for (let at = 0; at < bytes.length; ) {
    const lead = bytes[at++];
    const following = lead < 0x80 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    let point = following === 0 ? lead : lead & (0x3f >> following);
    let valid = following === 0 || (lead >= 0xc0 && lead < 0xf8);
    for (const end = at + following; at < end; at++) {
      valid &&= (bytes[at] & 0xc0) === 0x80;
      point = (point << 6) | (bytes[at] & 0x3f);
    }
    if (!valid || (following === 3 && (point < 0x10000 || point > 0x10ffff))) throw new Error('A string is neither UTF-8 nor modified UTF-8.');
    text += String.fromCodePoint(point);
  }
  return [text, rest];
}

/**
 * @param {Bytes} id A channel's id.
 * @returns {string} What to find the channel by.
 */
export function channelKey(id) {
  if (id.length < 1 || id.length > 8) throw new Error(`A channel id has ${id.length} bytes; it takes 1 to 8.`);
  return id.join();
}

/** Finds the frames in a stream that may be cut anywhere. */
export class FrameReader {
  /** @type {Bytes} */
  #held = new Uint8Array(0);

  /**
   * @param {Bytes} more
   * @returns {Generator<[number, Bytes]>} each whole frame's opcode and body
   */
  *read(more) {
    const bytes = this.#held.length > 0 ? concat([this.#held, more]) : more;
    let at = 0;
    while (at + 2 <= bytes.length) {
      const end = at + 2 + ((bytes[at] << 8) | bytes[at + 1]);
      if (end === at + 2) throw new Error('A frame is empty.');
      if (end > bytes.length) break;
      yield [bytes[at + 2], bytes.subarray(at + 3, end)];
      at = end;
    }
    this.#held = bytes.slice(at);
  }
}
