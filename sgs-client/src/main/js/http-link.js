import { CLOSED, SendQueue, describe } from './link.js';

/** @import { Bytes } from './frames.js' */
/** @import { Link, LinkOptions } from './link.js' */

const GONE = 410;
const RETRIED_STATUSES = [408, 429, 502, 503, 504];
const FIRST_RETRY_MILLIS = 50;
const LONGEST_RETRY_MILLIS = 1000;
const RETRY_FOR_MILLIS = 5000;

/** The server has answered, and asking again would change nothing. */
class Refused extends Error {}

/**
 * Sends the request that opens a link.
 * @param {URL} url
 * @param {AbortSignal} signal
 */
export async function open(url, signal) {
  const response = await fetch(url, { method: 'POST', signal });
  if (response.status !== 200) throw new Refused(await reasonOf(response));
  return response;
}

/** @param {Response} response */
async function reasonOf(response) {
  const text = (await response.text()).trim();
  if (response.status === GONE) return CLOSED;
  const isOurs = response.headers.get('content-type')?.startsWith('text/plain') && text;
  return isOurs ? text : `The server answered with status ${response.status}.`;
}

/**
 * The way up of a streamed or polled link: one POST at a time, each of which says where in the
 * stream it belongs. So any request may be repeated, and is when its answer is lost.
 * @implements {Link}
 */
export class HttpLink {
  #options;
  #id;
  #queue = new SendQueue();
  #sentBytes = 0;
  #sentAtLastPing = 0;
  #unsentBytes = 0;
  #sending = false;
  #closing = false;
  #ended;

  /**
   * @param {LinkOptions} options
   * @param {string} greeting The server's first words, in JSON.
   * @param {AbortController} ended Aborted when the link closes.
   */
  constructor(options, greeting, ended) {
    const { link, heartbeatMillis } = JSON.parse(greeting);
    if (typeof link !== 'string' || !(heartbeatMillis > 0)) throw new Error('That is not a game server.');
    this.#options = options;
    this.#id = link;
    this.#ended = ended;
    /** The server speaks once a heartbeat, and waits at least two for us. */
    this.patienceMillis = Math.max(1.5 * heartbeatMillis, 1000);
    // A polled link has no socket whose end would tell the server that the page has gone.
    globalThis.addEventListener?.('pagehide', () => this.#leavePage(), { signal: ended.signal });
  }

  /** @param {Bytes} bytes */
  send(bytes) {
    this.#queue.add(bytes);
    this.#unsentBytes += bytes.length;
    if (!this.#sending) {
      this.#sending = true;
      queueMicrotask(() => this.#sendAll());
    }
  }

  unsentBytes() {
    return this.#unsentBytes;
  }

  async #sendAll() {
    try {
      while (this.#queue.bytes > 0) {
        for (const piece of this.#queue.takePieces()) {
          await this.request('send', this.#sentBytes, piece);
          this.#sentBytes += piece.length;
          this.#unsentBytes -= piece.length;
        }
      }
      this.#sending = false;
    } catch (error) {
      // The way down reports the end of a link, after the server's last words.
      if (describe(error) !== CLOSED) this.fail(error);
    }
  }

  /** Answers a ping, unless the server has taken bytes since the last one. */
  pong() {
    if (this.#sentBytes === this.#sentAtLastPing) this.request('send', 0, new Uint8Array(0)).catch(() => {});
    this.#sentAtLastPing = this.#sentBytes;
  }

  /**
   * Asks until the server answers, or has been out of reach for too long.
   * @param {string} route
   * @param {number} at
   * @param {Bytes} [body]
   * @returns {Promise<Bytes>}
   */
  async request(route, at, body) {
    let waitedMillis = 0;
    for (let delay = FIRST_RETRY_MILLIS; ; delay = Math.min(2 * delay, LONGEST_RETRY_MILLIS)) {
      try {
        return await this.#requestOnce(this.#url(`${route}?at=${at}&`), body);
      } catch (error) {
        if (error instanceof Refused || this.#closing || waitedMillis >= RETRY_FOR_MILLIS) throw error;
        // A POST waits for as long as the game is behind, so only a poll that times out has failed.
        if (error instanceof Error && error.name === 'AbortError') {
          if (body) continue;
          waitedMillis += RETRY_FOR_MILLIS / 2;
        }
      }
      await new Promise((resolve) => setTimeout(resolve, delay));
      waitedMillis += delay;
    }
  }

  /**
   * @param {URL} url
   * @param {Bytes} [body]
   */
  async #requestOnce(url, body) {
    this.#ended.signal.throwIfAborted();
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, this.patienceMillis);
    this.#ended.signal.addEventListener('abort', abort);
    try {
      const response = await fetch(url, { method: body ? 'POST' : 'GET', body, signal: attempt.signal });
      if (response.ok) return new Uint8Array(await response.arrayBuffer());
      const reason = await reasonOf(response);
      throw RETRIED_STATUSES.includes(response.status) ? new Error(reason) : new Refused(reason);
    } finally {
      clearTimeout(timer);
      this.#ended.signal.removeEventListener('abort', abort);
    }
  }

  /** @param {string} start A route and the start of its query. */
  #url(start) {
    return new URL(`${start}link=${this.#id}`, this.#options.base);
  }

  /** @param {unknown} error */
  fail(error) {
    const reason = describe(error);
    this.#options.onend(error instanceof Refused ? reason : `The connection to the server was lost: ${reason}`);
  }

  #leavePage() {
    this.close();
    this.#options.onend('The page was closed.');
  }

  close() {
    if (this.#closing) return;
    this.#closing = true;
    this.#ended.abort();
    const signal = AbortSignal.timeout(RETRY_FOR_MILLIS);
    fetch(this.#url('close?'), { method: 'POST', keepalive: true, signal })
      .then((response) => response.arrayBuffer())
      .catch(() => {});
  }
}
