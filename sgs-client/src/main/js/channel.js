import { channelFrame } from './frames.js';

/** @import { Bytes, Payload } from './frames.js' */

/** A channel that the game has put this player in. */
export class Channel {
  /** @type {((message: Uint8Array) => void) | null} */
  onmessage = null;

  /** @type {(() => void) | null} Also called when the session ends. */
  onleave = null;

  #id;
  #write;

  /**
   * The client makes these.
   * @param {string} name
   * @param {Uint8Array} id
   * @param {(frame: Bytes, reliable: boolean) => void} write
   */
  constructor(name, id, write) {
    /** @readonly */
    this.name = name;
    this.#id = id;
    this.#write = write;
  }

  /**
   * As {@link import('./client.js').Client#send}. It throws once the player has left the channel.
   * @param {Payload} message
   */
  send(message) {
    this.#write(channelFrame(this.#id, message), true);
  }

  /**
   * As {@link import('./client.js').Client#sendUnreliable}.
   * @param {Payload} message
   */
  sendUnreliable(message) {
    this.#write(channelFrame(this.#id, message), false);
  }
}
