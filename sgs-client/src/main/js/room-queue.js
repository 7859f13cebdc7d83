import { HELLO, PacketType } from './room-packets.js';

/** @import { Bytes } from './frames.js' */
/** @import { RoomLink } from './room-link.js' */

/** @typedef {{ delayMillis: number, jitterMillis: number, loss: number }} Network */
/** @typedef {{ packet: Bytes | 'link lost' | 'session over', dueMillis: number }} Item */

/** Holds a room's packets between the link and the frame loop. It can also delay and lose them, as a bad network would. */
export class PacketQueue {
  /** @type {Network} */
  network = { delayMillis: 0, jitterMillis: 0, loss: 0 };

  #link;
  #onarrival;
  #reliableDueMillis = 0;

  /** @type {Item[]} */
  #incoming = [];

  /** @type {Item[]} */
  #outgoing = [];

  /**
   * @param {RoomLink} link
   * @param {() => void} onarrival
   */
  constructor(link, onarrival) {
    this.#link = link;
    this.#onarrival = onarrival;
  }

  linked() {
    this.#link.send(HELLO);
  }

  /** @param {Bytes} packet */
  received(packet) {
    this.#add(this.#incoming, packet);
    this.#onarrival();
  }

  /**
   * Generations start again on the next link, so nothing of this one may follow the mark.
   * @param {boolean} sessionIsOver
   */
  unlinked(sessionIsOver) {
    this.#outgoing = [];
    this.#incoming = this.#incoming.filter(({ packet }) => packet === 'session over');
    this.#reliableDueMillis = performance.now();
    this.#incoming.push({ packet: sessionIsOver ? 'session over' : 'link lost', dueMillis: this.#reliableDueMillis });
    this.#onarrival();
  }

  /** @param {Bytes} packet */
  send(packet) {
    this.#add(this.#outgoing, packet);
    this.sendDue();
  }

  sendDue() {
    for (let item; (item = takeDue(this.#outgoing)); ) this.#link.send(/** @type {Bytes} */ (item.packet));
  }

  /** Returns the next item that is due to come in, if there is one. */
  poll() {
    return takeDue(this.#incoming);
  }

  /**
   * @param {Item[]} queue
   * @param {Bytes} packet
   */
  #add(queue, packet) {
    const { delayMillis, jitterMillis, loss } = this.network;
    let dueMillis = performance.now() + (delayMillis + Math.random() * jitterMillis) / 2;
    const mayBeLost = packet[0] === PacketType.STATE || packet[0] === PacketType.INPUT;
    if (!mayBeLost) dueMillis = this.#reliableDueMillis = Math.max(dueMillis, this.#reliableDueMillis);
    else if (Math.random() < loss) return;
    queue.splice(queue.findLastIndex((item) => item.dueMillis <= dueMillis) + 1, 0, { packet, dueMillis });
  }
}

/** @param {Item[]} queue */
const takeDue = (queue) => (queue[0]?.dueMillis <= performance.now() ? queue.shift() : undefined);
