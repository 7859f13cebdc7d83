import { TRANSPORTS, connect } from './connect.js';
import { loginFrame, messageFrame } from './frames.js';
import { takeOver } from './handover.js';
import { home } from './home.js';
import { routesAt } from './itinerary.js';
import { mayOffer } from './offer.js';
import { LONGEST_TIMER_MILLIS } from './resumer.js';
import { ROOM_LINK, RoomLink } from './room-link.js';
import { NOT_CONNECTED, Session } from './session.js';
import { TransportChoice } from './transport-choice.js';

/** @typedef {import('./connect.js').Transport} Transport */
/** @typedef {import('./frames.js').Payload} Payload */
/** @typedef {import('./channel.js').Channel} Channel */

/**
 * @typedef {object} ClientOptions
 * @property {string | URL} [url] The server's web port. By default, the one that sent this module, or else the page's origin.
 * @property {Transport[]} [transports] The best first. By default, WebTransport where it is offered, and the other three.
 * @property {number} [fallbackMillis] How long a transport may take to open before the next is tried.
 * @property {typeof WebSocket} [WebSocket] For a platform that has no such global.
 * @property {boolean} [resume] Whether a session outlives its connection. The rest apply only then.
 * @property {number} [heartbeatMillis] How often the link is checked.
 * @property {number} [patienceMillis] How long to try for another. By default, the server's grace period and two minutes.
 * @property {string} [storageKey] Where in sessionStorage a page leaves its session for the next to restore.
 */

/** A player's connection to an SGS server. */
export class Client {
  /** @type {((message: Uint8Array) => void) | null} */
  onmessage = null;

  /** @type {((channel: Channel) => void) | null} */
  onjoin = null;

  /** @type {((end: { graceful: boolean, reason: string | null }) => void) | null} Once for each accepted login. */
  ondisconnect = null;

  /** @type {(() => void) | null} A resumable session has lost its link. Sends wait for the next. */
  onreconnecting = null;

  /** @type {(() => void) | null} What was missed follows. */
  onreconnected = null;

  [ROOM_LINK] = new RoomLink();

  #resuming;
  #base;
  #transports;
  #fallbackMillis;
  #WebSocket;

  /** @type {Session | null} */
  #session = null;

  /** @param {ClientOptions} [options] */
  constructor({ url, transports, fallbackMillis = 2000, WebSocket, ...more } = {}) {
    const isList = Array.isArray(transports) && transports.length > 0 && transports.every((name) => Object.hasOwn(TRANSPORTS, name));
    if (transports !== undefined && !isList) {
      throw new TypeError("The transports must be a list of one or more of 'webtransport', 'ws', 'sse' and 'poll'.");
    }
    this.#base = url == null && home ? new URL(home) : routesOf(url ?? globalThis.location?.origin);
    this.#transports = transports && [...transports];
    this.#fallbackMillis = fallbackMillis;
    this.#WebSocket = WebSocket;
    this.#resuming = resumeOptionsOf(more);
  }

  /** True from an accepted login until the session ends, even while it is reconnecting. */
  get connected() {
    return this.#session?.state === 'open' || this.#session?.state === 'reconnecting';
  }

  /** What the latest link was made with, or null. */
  get transport() {
    return this.#session?.transport ?? null;
  }

  /**
   * Connects and logs in. It rejects with the reason if either fails, and may then be called again.
   * @param {string} name
   * @param {string} [password]
   * @returns {Promise<void>}
   */
  login(name, password = '') {
    return new Promise((resolve, reject) => {
      if (typeof name !== 'string' || typeof password !== 'string') {
        throw new TypeError('The name and the password must be strings.');
      }
      const greeting = loginFrame(name, password, this.#resuming !== null);
      this.#requireIdle();
      this.#newSession().logIn(greeting, { resolve, reject });
    });
  }

  /**
   * Takes over the session that this tab's last page left under the storageKey. Set the callbacks
   * first: it calls onreconnecting, and onjoin for each channel. onreconnected or ondisconnect follows.
   * @returns {boolean} false if there is none
   */
  restore() {
    const storageKey = this.#resuming?.storageKey;
    if (storageKey === undefined) throw new TypeError('To restore a session, give the options resume and storageKey.');
    this.#requireIdle();
    const saved = takeOver(storageKey);
    if (saved) this.#newSession().restore(saved);
    return saved !== null;
  }

  #requireIdle() {
    if (this.#session && this.#session.state !== 'over') {
      throw new Error('This client is already connected or connecting. Log out first, or use another client.');
    }
  }

  #newSession() {
    /** @type {import('./session.js').Dial} */
    const dial = async (server, tries, options) =>
      connect(tries, routesAt(this.#base, server), { ...options, WebSocket: this.#WebSocket });
    const choice = new TransportChoice(this.#transports ?? ['ws', 'sse', 'poll'], this.#fallbackMillis, {
      hopeful: !this.#transports && 'WebTransport' in globalThis && mayOffer(this.#base),
      resumable: this.#resuming !== null,
    });
    return (this.#session = new Session(this, dial, choice, this.#resuming));
  }

  /**
   * Copies a message and sends it. It throws if the client is not connected, if the message is over
   * 65,534 bytes, or if 8 MiB are already waiting.
   * @param {Payload} message
   */
  send(message) {
    if (!this.#session) throw new Error(NOT_CONNECTED);
    this.#session.write(messageFrame(message), true);
  }

  /**
   * As send, for what would be stale if it came late. The message is dropped while the client is
   * reconnecting or 8 MiB are waiting, and is never sent a second time.
   * @param {Payload} message
   */
  sendUnreliable(message) {
    if (!this.#session) throw new Error(NOT_CONNECTED);
    this.#session.write(messageFrame(message), false);
  }

  /**
   * Logs out, or cancels a login. Replies to earlier messages still arrive, then ondisconnect.
   * @param {{ force?: boolean }} [options] With force it waits for nothing, not even a lost link.
   */
  logout({ force = false } = {}) {
    this.#session?.logout(force);
  }
}

/** @param {ClientOptions} options */
function resumeOptionsOf({ resume = false, heartbeatMillis = 5000, patienceMillis, storageKey }) {
  if (typeof resume !== 'boolean') throw new TypeError('The option resume must be true or false.');
  if (storageKey !== undefined && !(resume && typeof storageKey === 'string')) {
    throw new TypeError('The option storageKey must be a string, and needs resume: true.');
  }
  for (const [name, millis] of Object.entries({ heartbeatMillis, patienceMillis })) {
    if (millis !== undefined && !(millis >= 1 && millis <= LONGEST_TIMER_MILLIS)) {
      throw new RangeError(`The option ${name} is ${millis}. Give a number from 1 to ${LONGEST_TIMER_MILLIS}.`);
    }
  }
  return resume ? { heartbeatMillis, patienceMillis, storageKey } : null;
}

/** @param {string | URL | undefined} url */
function routesOf(url) {
  const advice = "Give the url of the server's web port, such as http://localhost:8080.";
  let root;
  try {
    root = new URL(String(url ?? 'http:').replace(/^ws(?=s?:)/, 'http'), url ? globalThis.location?.href : undefined);
  } catch (cause) {
    throw new TypeError(advice, { cause });
  }
  if (url === 'null' || !/^https?:$/.test(root.protocol)) throw new TypeError(advice);
  root.pathname = root.pathname.replace(/\/*$/, '/');
  return new URL('sgs/', root);
}
