import { TRANSPORTS, connect } from './connect.js';
import { loginFrame, messageFrame } from './frames.js';
import { describe } from './link.js';
import { NOT_CONNECTED, Session } from './session.js';

/** @import { Transport } from './connect.js' */
/** @import { Payload } from './frames.js' */
/** @typedef {import('./channel.js').Channel} Channel */

/**
 * @typedef {object} ClientOptions
 * @property {string | URL} [url] The server's web port. By default, the page's origin.
 * @property {Transport[]} [transports] Tried in order. By default, all three.
 * @property {number} [fallbackMillis] How long a transport may take to open before the next is tried.
 * @property {typeof WebSocket} [WebSocket] For a platform that has no such global.
 */

/** A player's connection to an SGS server. */
export class Client {
  /** @type {((message: Uint8Array) => void) | null} */
  onmessage = null;

  /** @type {((channel: Channel) => void) | null} */
  onjoin = null;

  /** @type {((end: { graceful: boolean, reason: string | null }) => void) | null} Once for each accepted login. */
  ondisconnect = null;

  #base;
  #transports;
  #fallbackMillis;
  #WebSocket;

  /** @type {Session | null} */
  #session = null;

  /** @param {ClientOptions} [options] */
  constructor({ url, transports = ['ws', 'sse', 'poll'], fallbackMillis = 2000, WebSocket } = {}) {
    if (!Array.isArray(transports) || !transports.length || transports.some((name) => !Object.hasOwn(TRANSPORTS, name))) {
      throw new TypeError("The transports must be a list of one or more of 'ws', 'sse' and 'poll'.");
    }
    this.#base = routesOf(url ?? globalThis.location?.origin);
    this.#transports = [...transports];
    this.#fallbackMillis = fallbackMillis;
    this.#WebSocket = WebSocket;
  }

  /** True from an accepted login until the session ends. */
  get connected() {
    return this.#session?.state === 'open' || this.#session?.state === 'leaving';
  }

  /** What the latest login connected by, or null. */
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
      if (this.#session && this.#session.state !== 'over') {
        throw new Error('This client is already connected or connecting. Log out first, or use another client.');
      }
      const greeting = loginFrame(name, password);
      const session = (this.#session = new Session(this, { resolve, reject }));
      connect(this.#transports, this.#fallbackMillis, {
        base: this.#base,
        signal: session.signal,
        WebSocket: this.#WebSocket,
        onbytes: (bytes) => session.receive(bytes),
        onend: (reason) => session.fail(reason),
      }).then(
        (connection) => session.attach(connection, greeting),
        (error) => session.fail(describe(error)),
      );
    });
  }

  /**
   * Copies a message and sends it. It throws if the client is not connected, if the message is over
   * 65,534 bytes, or if 8 MiB are already waiting.
   * @param {Payload} message
   */
  send(message) {
    if (!this.#session) throw new Error(NOT_CONNECTED);
    this.#session.write(messageFrame(message));
  }

  /** Logs out, or cancels a login. Replies to earlier messages still arrive, then ondisconnect. */
  logout() {
    this.#session?.logout();
  }
}

/** @param {string | URL | undefined} url */
function routesOf(url) {
  const advice = "Give the url of the server's web port, such as http://localhost:8080.";
  let root;
  try {
    root = new URL(String(url ?? 'http:').replace(/^ws/, 'http'), url ? globalThis.location?.href : undefined);
  } catch (cause) {
    throw new TypeError(advice, { cause });
  }
  if (url === 'null' || !/^https?:$/.test(root.protocol)) throw new TypeError(advice);
  return new URL(`${root.pathname.replace(/\/+$/, '')}/sgs/`, root);
}
