import { openEventStream } from './event-stream.js';
import { describe } from './link.js';
import { openLongPoll } from './long-poll.js';
import { openWebSocket } from './websocket.js';

/** @import { Link, LinkOptions } from './link.js' */
/** @typedef {'ws' | 'sse' | 'poll'} Transport */
/** @typedef {{ transport: Transport, millis: number }} Try A transport, and how long it may take to open. */
/** @typedef {{ link: Link, transport: Transport }} Opened */

export const TRANSPORTS = Object.freeze({ ws: openWebSocket, sse: openEventStream, poll: openLongPoll });

/**
 * Opens the first transport that works. Nothing is sent until one has, so falling back never logs
 * a player in twice. The error's message is fit for a player, and its cause has the details.
 * @param {Try[]} tries
 * @param {URL[]} bases Where the server's routes may be, the likeliest first.
 * @param {Omit<LinkOptions, 'base'>} options
 * @returns {Promise<Opened>}
 */
export async function connect(tries, bases, options) {
  const failures = [];
  for (const { transport, millis } of tries) {
    options.signal.throwIfAborted();
    try {
      return { link: await attempt(transport, millis, bases, options), transport };
    } catch (cause) {
      failures.push(new Error(`${transport}: ${describe(cause)}`, { cause }));
    }
  }
  const details = `No transport opened at ${bases.join(' or ')}. ${failures.map(({ message }) => message).join('; ')}`;
  throw new Error('Cannot connect to the server.', { cause: new AggregateError(failures, details) });
}

/**
 * @param {Transport} transport
 * @param {number} timeoutMillis
 * @param {URL[]} bases They share the time, since a wrong path fails at once and a dead host fails for all.
 * @param {Omit<LinkOptions, 'base'>} options
 * @returns {Promise<Link>}
 */
async function attempt(transport, timeoutMillis, bases, options) {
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
  /** @type {(candidates: URL[]) => Promise<Link>} */
  const openFirst = ([base, ...rest]) =>
    TRANSPORTS[transport]({ ...options, base, signal, onend }).catch((error) =>
      rest.length === 0 || signal.aborted ? Promise.reject(error) : openFirst(rest),
    );
  try {
    return await Promise.race([late, openFirst(bases)]);
  } catch (error) {
    giveUp();
    throw error;
  } finally {
    clearTimeout(timer);
    options.signal.removeEventListener('abort', giveUp);
  }
}
