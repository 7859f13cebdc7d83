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

/** @type {Try} */
const WEB_TRANSPORT = { transport: 'webtransport', millis: UNHURRIED_MILLIS, races: true };

/**
 * Decides which transports a session tries, in what order, for how long, and how often.
 *
 * Blocked UDP gives no answer, so unless the program lists WebTransport nothing waits for it. A
 * resumable session links without it and then moves up. For any other, it races the rest.
 */
export class TransportChoice {
  #transports;
  #fallbackMillis;
  #hopeful;
  #resumable;
  #moveUpMillis = FIRST_MOVE_UP_MILLIS;
  #hasTriedToMoveUp = false;
  #workedAtMillis = performance.now();

  /** @type {Transport | null} */
  #lastWorked = null;

  /** @type {Transport | null} The last of the listed transports that worked. A session that has moved up to WebTransport falls back on it. */
  #proven = null;

  /**
   * @param {Transport[]} transports The best first.
   * @param {number} fallbackMillis
   * @param {{ hopeful?: boolean, resumable?: boolean }} [session] A hopeful one also tries WebTransport.
   */
  constructor(transports, fallbackMillis, { hopeful = false, resumable = false } = {}) {
    this.#hopeful = hopeful;
    this.#resumable = resumable;
    this.#transports = transports;
    this.#fallbackMillis = fallbackMillis;
  }

  /** @param {Transport} transport The server has answered a login or a resume over it. */
  worked(transport) {
    // A network that lets UDP through only briefly must not keep a session moving up and down.
    const lasted = performance.now() - this.#workedAtMillis >= LONGEST_MOVE_UP_MILLIS;
    const resets = this.#hopeful ? lasted : transport === this.#transports[0];
    this.#lastWorked = transport;
    if (this.#transports.includes(transport)) this.#proven = transport;
    this.#workedAtMillis = performance.now();
    if (resets) this.#moveUpMillis = FIRST_MOVE_UP_MILLIS;
  }

  /** @returns {Try[]} What to try when there is no link. */
  toConnect() {
    const tries = this.#transports.map((transport) => {
      const millis = this.#fallbackMillis * (transport === this.#proven ? PROVEN_FACTOR : 1);
      const least = transport === this.#transports.at(-1) ? UNHURRIED_MILLIS : 0;
      return { transport, millis: Math.min(Math.max(millis, least), LONGEST_TIMER_MILLIS) };
    });
    const isProven = (/** @type {Try} */ { transport }) => transport === this.#proven;
    const racing = this.#hopeful && !this.#resumable ? [WEB_TRANSPORT] : [];
    return [...racing, ...tries.filter(isProven), ...tries.filter((each) => !isProven(each))];
  }

  /** @returns {Try[]} The transports that are better than the one in use. */
  toMoveUp() {
    if (this.#hopeful && this.#lastWorked === 'webtransport') return [];
    const better = this.#transports.slice(0, this.#lastWorked ? this.#transports.indexOf(this.#lastWorked) : 0);
    const tries = better.map((transport) => ({ transport, millis: Math.max(this.#fallbackMillis, UNHURRIED_MILLIS) }));
    return this.#hopeful ? [WEB_TRANSPORT, ...tries] : tries;
  }

  /** How long to wait before the next try at those. It is random, so that a crowd does not move at once. */
  nextMoveUpMillis() {
    const isFirst = !this.#hasTriedToMoveUp;
    this.#hasTriedToMoveUp = true;
    if (isFirst && this.#hopeful && this.#lastWorked === this.#transports[0]) return 0;
    const millis = this.#moveUpMillis * (0.5 + 0.5 * Math.random());
    this.#moveUpMillis = Math.min(2 * this.#moveUpMillis, LONGEST_MOVE_UP_MILLIS);
    return millis;
  }
}
