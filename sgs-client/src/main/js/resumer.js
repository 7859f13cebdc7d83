import { Opcode, frame, long, view } from './frames.js';

/** @import { Bytes } from './frames.js' */
/** @import { Ledger } from './ledger.js' */

/**
 * @typedef {{ heartbeatMillis: number, patienceMillis?: number, storageKey?: string }} ResumeOptions
 *
 * @typedef {object} Controls What a resumer may do to its session.
 * @property {(bytes: Bytes) => void} send Does nothing unless the session is open.
 * @property {(reason: string) => void} leaveServer
 * @property {() => void} reconnect
 * @property {(reason: string) => void} giveUp
 */

export const LONGEST_TIMER_MILLIS = 2 ** 31 - 1;

const ACKNOWLEDGE_MILLIS = 750;
const ACKNOWLEDGE_BYTES = 256 << 10;
// The server keeps each message until it is acknowledged. If many small messages waited for the
// timer, they would survive the server's young collections and fill its heap.
const ACKNOWLEDGE_MESSAGES = 128;
const FIRST_RETRY_MILLIS = 50;
const LONGEST_RETRY_MILLIS = 3000;

/** The grace period stands still while the server is down, so we must outlast both. */
const DOWNTIME_MILLIS = 120_000;

/** Decides when a resumable session acknowledges, pings, gives a link up, tries another and stops trying. */
export class Resumer {
  #options;
  #session;
  #owesAcknowledgement = false;
  #unacknowledgedBytes = 0;
  #unacknowledgedMessages = 0;
  #retryMillis = FIRST_RETRY_MILLIS;
  #lastFailure = '';

  // Counted, not timed, so that a page that has slept does not take that for the server's silence.
  #silentBeats = 0;

  // The first is the heartbeat while there is a link, and otherwise the next try.
  #linkTimer = 0;
  #acknowledgeTimer = 0;
  #patienceTimer = 0;

  /**
   * @param {Ledger} ledger
   * @param {ResumeOptions} options
   * @param {Controls} session
   */
  constructor(ledger, options, session) {
    this.ledger = ledger;
    this.#options = options;
    this.#session = session;
  }

  watchLink() {
    this.heard();
    clearTimeout(this.#linkTimer);
    this.#linkTimer = setInterval(() => {
      if (++this.#silentBeats === 1) this.#session.send(frame(Opcode.PING));
      else if (this.#silentBeats > 1) this.#session.leaveServer('The server has gone silent.');
    }, this.#options.heartbeatMillis);
  }

  heard() {
    this.#silentBeats = -1;
  }

  /** @param {Bytes} body That of a reliable message, a join or a leave. */
  count(body) {
    this.ledger.receivedSince++;
    this.#unacknowledgedMessages++;
    this.#unacknowledgedBytes += body.length;
  }

  /** @param {Bytes} body */
  progress(body) {
    const position = view(body).getBigInt64(0);
    this.ledger.handledThrough(view(body).getBigInt64(8));
    this.ledger.receivedSince = 0;
    if (position === this.ledger.position) return;
    this.ledger.position = position;
    this.#owesAcknowledgement = true;
    if (this.#unacknowledgedBytes >= ACKNOWLEDGE_BYTES || this.#unacknowledgedMessages >= ACKNOWLEDGE_MESSAGES) return this.acknowledge();
    this.#acknowledgeTimer ||= setTimeout(() => {
      this.#acknowledgeTimer = 0;
      this.acknowledge();
    }, ACKNOWLEDGE_MILLIS);
  }

  /** Sends the position, if it is new. Beside another frame that costs no extra write. */
  acknowledge() {
    if (!this.#owesAcknowledgement) return;
    this.#owesAcknowledgement = false;
    this.#unacknowledgedBytes = this.#unacknowledgedMessages = 0;
    this.#session.send(frame(Opcode.ACKNOWLEDGE, long(this.ledger.position)));
  }

  /** @param {string} failure Why the link has gone, or a try at another has failed. */
  retryLater(failure) {
    const { patienceMillis = Math.min(this.ledger.graceMillis + DOWNTIME_MILLIS, LONGEST_TIMER_MILLIS) } = this.#options;
    this.#lastFailure = failure;
    this.#patienceTimer ||= setTimeout(() => {
      this.#session.giveUp(`The session could not be resumed within ${patienceMillis} ms. Log in again. ${this.#lastFailure}`);
    }, patienceMillis);
    clearTimeout(this.#linkTimer);
    this.#linkTimer = setTimeout(this.#session.reconnect, this.#retryMillis * (0.25 + 0.75 * Math.random()));
    this.#retryMillis = Math.min(2 * this.#retryMillis, LONGEST_RETRY_MILLIS);
  }

  /** Cuts the wait of retryLater short. It uses no timer, since those of a hidden page are late. */
  retryNow() {
    clearTimeout(this.#linkTimer);
    this.#session.reconnect();
  }

  /** @param {Bytes} body */
  resumed(body) {
    this.ledger.handledThrough(view(body).getBigInt64(0));
    this.ledger.key = body.slice(8);
    this.#owesAcknowledgement = true; // It retires the old key.
    this.stop();
    this.watchLink();
  }

  stop() {
    [this.#linkTimer, this.#acknowledgeTimer, this.#patienceTimer].forEach((timer) => clearTimeout(timer));
    this.#acknowledgeTimer = this.#patienceTimer = 0;
    this.#retryMillis = FIRST_RETRY_MILLIS;
  }
}
