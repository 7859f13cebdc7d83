// What every transport gives the client: a stream of bytes in each direction, and perhaps datagrams.

import { concat } from './frames.js';

/** @import { Bytes } from './frames.js' */

/**
 * @typedef {object} Link
 * @property {(bytes: Bytes) => void} send
 * @property {(frame: Bytes) => boolean} [sendDatagram] Sends or drops a frame, or returns false if it is too large.
 * @property {() => number} unsentBytes
 * @property {() => void} close
 *
 * @typedef {object} LinkOptions
 * @property {URL} base The folder of the server's routes.
 * @property {AbortSignal} signal Gives the attempt to open up.
 * @property {(bytes: Bytes) => void} onbytes
 * @property {(opcode: number, body: Bytes) => void} ondatagram
 * @property {(reason: string) => void} onend May be called more than once.
 * @property {typeof WebSocket} [WebSocket]
 */

export const CLOSED = 'The connection to the server was closed.';

/** The least that a server may limit a request's body or a WebSocket frame to. */
const PIECE_BYTES = 64 * 1024;

/** Gathers what is sent in one turn of the event loop, or during a request, into few pieces. */
export class SendQueue {
  /** @type {Bytes[]} */
  #parts = [];
  bytes = 0;

  /** @param {Bytes} part */
  add(part) {
    this.#parts.push(part);
    this.bytes += part.length;
  }

  /** @returns {Bytes[]} everything queued */
  takePieces() {
    const all = concat(this.#parts);
    this.#parts = [];
    this.bytes = 0;
    const pieces = [];
    for (let at = 0; at < all.length; at += PIECE_BYTES) pieces.push(all.subarray(at, at + PIECE_BYTES));
    return pieces;
  }
}

/** @param {unknown} error */
export function describe(error) {
  if (!(error instanceof Error)) return String(error);
  // Node.js says only "fetch failed", and keeps the reason in the cause.
  return error.cause instanceof Error && error.cause.message ? error.cause.message : error.message;
}
