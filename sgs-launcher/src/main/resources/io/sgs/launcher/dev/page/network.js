// A bad network for the playground's players. RoomClient.simulateNetwork delays and loses the packets
// of rooms, so those pass through here untouched. This module does the same for all other frames.

import { FrameReader, Opcode, frame } from '../frames.js';

/** @import { Bytes } from '../frames.js' */

/** The delay is that of a round trip, and the loss is from 0 to 1. */
export const network = { delayMillis: 0, loss: 0 };

/** TCP waits about this long, beyond a round trip, before it sends a lost packet again. */
const RESEND_MILLIS = 200;

/** @type {number[]} */
const UNRELIABLE = [Opcode.UNRELIABLE_MESSAGE, Opcode.UNRELIABLE_CHANNEL_MESSAGE];

/** One direction of a link. As in TCP, a lost frame comes late, and holds up those behind it. */
class DelayLine {
  #reader = new FrameReader();
  #timer = 0;

  /** @type {{ dueMillis: number, step: () => void }[]} */
  #waiting = [];

  /**
   * @param {Bytes} bytes
   * @param {(opcode: number, body: Bytes) => void} deliver
   */
  carry(bytes, deliver) {
    const { delayMillis, loss } = network;
    let lateMillis = 0;
    while (Math.random() < loss) lateMillis += delayMillis + RESEND_MILLIS;
    for (const [opcode, body] of this.#reader.read(bytes)) {
      if (opcode === Opcode.ROOM) deliver(opcode, body);
      else if (lateMillis === 0 || !UNRELIABLE.includes(opcode)) this.add(() => deliver(opcode, body), delayMillis / 2 + lateMillis);
    }
  }

  /**
   * @param {() => void} step It runs after all earlier steps.
   * @param {number} waitMillis
   */
  add(step, waitMillis) {
    this.#waiting.push({ dueMillis: performance.now() + waitMillis, step });
    this.release(performance.now());
  }

  /** @param {number} untilMillis */
  release(untilMillis) {
    while (this.#waiting[0]?.dueMillis <= untilMillis) this.#waiting.shift()?.step();
    clearTimeout(this.#timer);
    if (this.#waiting[0]) this.#timer = setTimeout(() => this.release(performance.now()), this.#waiting[0].dueMillis - untilMillis);
  }
}

/**
 * Returns a class for the WebSocket option of a client.
 * @param {(opcode: number, body: Bytes) => void} onframe Sees each incoming frame just before the client does.
 * @returns {typeof WebSocket}
 */
export function slowSocket(onframe) {
  return class extends WebSocket {
    #outgoing = new DelayLine();

    // These two hide the browser's own properties, so that only this class calls the client's handlers.
    /** @type {WebSocket['onmessage']} */
    onmessage = null;

    /** @type {WebSocket['onclose']} */
    onclose = null;

    /** @param {string | URL} url */
    constructor(url) {
      super(url);
      const incoming = new DelayLine();
      this.addEventListener('close', (event) => incoming.add(() => this.onclose?.(event), 0));
      this.addEventListener('message', ({ data }) =>
        incoming.carry(new Uint8Array(data), (opcode, body) => {
          onframe(opcode, body);
          this.onmessage?.(new MessageEvent('message', { data: frame(opcode, body).buffer }));
        }),
      );
    }

    /** @param {Bytes} bytes */
    send(bytes) {
      this.#outgoing.carry(bytes, (opcode, body) => this.readyState === this.OPEN && super.send(frame(opcode, body)));
    }

    /** A logout that is still on its way must reach the server. */
    close() {
      this.#outgoing.release(Infinity);
      super.close();
    }
  };
}
