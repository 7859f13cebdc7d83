/** @import { Bytes } from './frames.js' */

/** The key under which a client has its {@link RoomLink}. */
export const ROOM_LINK = Symbol('roomLink');

/** Passes the packets of rooms over whichever link a client's session has at the moment. */
export class RoomLink {
  /** @type {{ linked(): void, received(packet: Bytes): void, unlinked(sessionIsOver: boolean): void } | null} */
  #listener = null;

  /** @type {((packet: Bytes) => void) | null} */
  #send = null;

  /** @param {{ linked(): void, received(packet: Bytes): void, unlinked(sessionIsOver: boolean): void }} listener */
  listen(listener) {
    this.#listener = listener;
    if (this.#send) listener.linked();
  }

  /** @param {Bytes} packet It is dropped if there is no link. */
  send(packet) {
    this.#send?.(packet);
  }

  /** @param {(packet: Bytes) => void} send */
  linked(send) {
    this.#send = send;
    this.#listener?.linked();
  }

  /** @param {Bytes} packet */
  received(packet) {
    this.#listener?.received(packet);
  }

  /** @param {boolean} sessionIsOver */
  unlinked(sessionIsOver) {
    this.#send = null;
    this.#listener?.unlinked(sessionIsOver);
  }
}
