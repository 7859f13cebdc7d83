import { openEventStream } from './event-stream.js';
import { describe } from './link.js';
import { openLongPoll } from './long-poll.js';
import { openWebSocket } from './websocket.js';
import { openWebTransport } from './webtransport.js';

/** @import { Link, LinkOptions } from './link.js' */
/** @typedef {'webtransport' | 'ws' | 'sse' | 'poll'} Transport */
/**
 * @typedef {object} Try
 * @property {Transport} transport
 * @property {number} millis How long it may take to open.
 * @property {boolean} [races] Whether the tries after this first one start without waiting for it.
 */
/** @typedef {{ link: Link, transport: Transport }} Opened */

export const TRANSPORTS = Object.freeze({ webtransport: openWebTransport, ws: openWebSocket, sse: openEventStream, poll: openLongPoll });

/**
 * Opens the first transport that works. Nothing is sent until one has, so falling back never logs
 * a player in twice. The error's message is fit for a player, and its cause has the details.
 * @param {Try[]} tries
 * @param {URL[]} bases Where the server's routes may be, the likeliest first.
 * @param {Omit<LinkOptions, 'base'>} options
 * @returns {Promise<Opened>}
 */
export async function connect(tries, bases, options) {
  if (tries[0].races && tries.length > 1) return race(tries.slice(0, 1), tries.slice(1), bases, options);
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
 * Keeps the first link that either list opens. If none does, the error is that of `usual`.
 * @param {Try[]} hopeful
 * @param {Try[]} usual
 * @param {URL[]} bases
 * @param {Omit<LinkOptions, 'base'>} options
 * @returns {Promise<Opened>}
 */
function race(hopeful, usual, bases, options) {
  const controls = [new AbortController(), new AbortController()];
  options.signal.addEventListener('abort', () => controls.forEach((control) => control.abort()));
  const runs = [hopeful, usual].map(async (tries, index) => {
    const { signal } = controls[index];
    const opened = await connect(tries, bases, { ...options, signal, onend: (reason) => signal.aborted || options.onend(reason) });
    if (signal.aborted) opened.link.close();
    signal.throwIfAborted();
    controls[1 - index].abort();
    return opened;
  });
  return Promise.any(runs).catch(() => runs[1]);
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
