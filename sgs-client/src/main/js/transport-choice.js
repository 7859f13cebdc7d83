import { LONGEST_TIMER_MILLIS } from './resumer.js';

/** @import { Transport, Try } from './connect.js' */

/** A transport that keeps no other waiting may take this long to open. */
const UNHURRIED_MILLIS = 10_000;

/**
 * The transport that last worked gets this many times the usual while to open. After many failed
 * sockets, as in an outage, Chromium holds each new one back for up to 5 s, which is not a block.
 */
const PROVEN_FACTOR = 3;

const FIRST_MOVE_UP_MILLIS = 1000;
const LONGEST_MOVE_UP_MILLIS = 60_000;

/** Decides which transports a session tries, in what order, for how long, and how often. */
export class TransportChoice {
  #transports;
  #fallbackMillis;
  #moveUpMillis = FIRST_MOVE_UP_MILLIS;

  /** @type {Transport | null} */
  #lastWorked = null;

  /**
   * @param {Transport[]} transports The best first.
   * @param {number} fallbackMillis
   */
  constructor(transports, fallbackMillis) {
    this.#transports = transports;
    this.#fallbackMillis = fallbackMillis;
  }

  /** @param {Transport} transport The server has answered a login or a resume over it. */
  worked(transport) {
    this.#lastWorked = transport;
    if (transport === this.#transports[0]) this.#moveUpMillis = FIRST_MOVE_UP_MILLIS;
  }

  /** @returns {Try[]} What to try when there is no link. */
  toConnect() {
    const tries = this.#transports.map((transport) => {
      const millis = this.#fallbackMillis * (transport === this.#lastWorked ? PROVEN_FACTOR : 1);
      const least = transport === this.#transports.at(-1) ? UNHURRIED_MILLIS : 0;
      return { transport, millis: Math.min(Math.max(millis, least), LONGEST_TIMER_MILLIS) };
    });
    const isProven = (/** @type {Try} */ { transport }) => transport === this.#lastWorked;
    return [...tries.filter(isProven), ...tries.filter((each) => !isProven(each))];
  }

  /** @returns {Try[]} The transports that are better than the one in use. */
  toMoveUp() {
    const better = this.#transports.slice(0, this.#lastWorked ? this.#transports.indexOf(this.#lastWorked) : 0);
    return better.map((transport) => ({ transport, millis: Math.max(this.#fallbackMillis, UNHURRIED_MILLIS) }));
  }

  /** How long to wait before the next try at those. It is random, so that a crowd does not move at once. */
  nextMoveUpMillis() {
    const millis = this.#moveUpMillis * (0.5 + 0.5 * Math.random());
    this.#moveUpMillis = Math.min(2 * this.#moveUpMillis, LONGEST_MOVE_UP_MILLIS);
    return millis;
  }
}
