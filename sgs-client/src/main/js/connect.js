import { openEventStream } from './event-stream.js';
import { describe } from './link.js';
import { openLongPoll } from './long-poll.js';
import { openWebSocket } from './websocket.js';

/** @import { Link, LinkOptions } from './link.js' */
/** @typedef {'ws' | 'sse' | 'poll'} Transport */

export const TRANSPORTS = Object.freeze({ ws: openWebSocket, sse: openEventStream, poll: openLongPoll });

/** The last transport has nothing to make way for, so it may take longer. */
const LAST_CHANCE_MILLIS = 10_000;

/**
 * Opens the first transport that works. Nothing is sent until one has, so falling back never logs
 * a player in twice.
 * @param {Transport[]} transports
 * @param {number} timeoutMillis
 * @param {LinkOptions} options
 * @returns {Promise<{ link: Link, transport: Transport }>}
 */
export async function connect(transports, timeoutMillis, options) {
  const failures = [];
  for (const [index, transport] of transports.entries()) {
    options.signal.throwIfAborted();
    const isLast = index === transports.length - 1;
    try {
      const millis = isLast ? Math.max(timeoutMillis, LAST_CHANCE_MILLIS) : timeoutMillis;
      return { link: await attempt(transport, millis, options), transport };
    } catch (error) {
      failures.push(`${transport}: ${describe(error)}`);
    }
  }
  throw new Error(`Cannot connect to ${options.base.origin}. ${failures.join('; ')}`);
}

/**
 * @param {Transport} transport
 * @param {number} timeoutMillis
 * @param {LinkOptions} options
 * @returns {Promise<Link>}
 */
async function attempt(transport, timeoutMillis, options) {
  const control = new AbortController();
  const { signal } = control;
  const giveUp = () => control.abort();
  const timer = setTimeout(giveUp, timeoutMillis);
  options.signal.addEventListener('abort', giveUp);
  /** @type {Promise<never>} */
  const late = new Promise((_, reject) => {
    signal.addEventListener('abort', () => reject(new Error(`No answer came within ${timeoutMillis} ms.`)));
  });
  const onend = (/** @type {string} */ reason) => signal.aborted || options.onend(reason);
  try {
    return await Promise.race([late, TRANSPORTS[transport]({ ...options, signal, onend })]);
  } catch (error) {
    giveUp();
    throw error;
  } finally {
    clearTimeout(timer);
    options.signal.removeEventListener('abort', giveUp);
  }
}
