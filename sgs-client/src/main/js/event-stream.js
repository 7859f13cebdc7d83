import { fromBase64 } from './frames.js';
import { HttpLink, open } from './http-link.js';
import { CLOSED } from './link.js';

/** @import { Link, LinkOptions } from './link.js' */
/** @typedef {{ type: string, data: string }} ServerEvent */

/**
 * Opens a link whose way down is server-sent events. It waits for the first, which a proxy that
 * buffers responses never lets through.
 * @param {LinkOptions} options
 * @returns {Promise<Link>}
 */
export async function openEventStream(options) {
  const ended = new AbortController();
  options.signal.addEventListener('abort', () => ended.abort());
  const events = readEvents(await open(new URL('sse', options.base), ended.signal), ended.signal);
  const { value: first } = await events.next();
  if (first?.type !== 'open') throw new Error('That is not a game server.');
  const link = new HttpLink(options, first.data, ended);
  follow(events, link, options).catch((error) => link.fail(error));
  return link;
}

/**
 * @param {AsyncIterable<ServerEvent>} events
 * @param {HttpLink} link
 * @param {LinkOptions} options
 */
async function follow(events, link, { onbytes, onend }) {
  const watch = () => setTimeout(() => link.fail('The server has gone silent.'), 2 * link.patienceMillis);
  let silence = watch();
  try {
    for await (const { type, data } of events) {
      clearTimeout(silence);
      silence = watch();
      if (type === 'ping') link.pong();
      else if (type === 'message') onbytes(fromBase64(data));
    }
    onend(CLOSED);
  } finally {
    clearTimeout(silence);
  }
}

/**
 * EventSource would reconnect by itself, and Node.js has none.
 * @param {Response} response
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<ServerEvent, undefined>}
 */
async function* readEvents(response, signal) {
  const reader = response.body?.getReader();
  // Node.js forgets a request's signal once it has collected the request.
  signal.addEventListener('abort', () => reader?.cancel().catch(() => {}));
  const decoder = new TextDecoder();
  let unfinished = '';
  let type = 'message';
  for (let read; (read = await reader?.read()) && !read.done; ) {
    const lines = (unfinished + decoder.decode(read.value, { stream: true })).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      if (line.startsWith('event:')) {
        type = line.slice('event:'.length).trim();
      } else if (line.startsWith('data:')) {
        yield { type, data: line.slice('data:'.length).trim() };
        type = 'message';
      }
    }
  }
}
