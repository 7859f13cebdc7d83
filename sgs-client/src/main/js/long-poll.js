import { HttpLink, open } from './http-link.js';

/** @import { Link, LinkOptions } from './link.js' */

/**
 * Opens a link whose way down is long polling.
 * @param {LinkOptions} options
 * @returns {Promise<Link>}
 */
export async function openLongPoll(options) {
  const response = await open(new URL('poll', options.base), options.signal);
  const link = new HttpLink(options, await response.text(), new AbortController());
  poll(link, options).catch((error) => link.fail(error));
  return link;
}

/**
 * Each poll acknowledges the bytes before it. It ends by throwing.
 * @param {HttpLink} link
 * @param {LinkOptions} options
 */
async function poll(link, { onbytes }) {
  for (let received = 0; ; ) {
    const bytes = await link.request('poll', received);
    received += bytes.length;
    onbytes(bytes);
  }
}
