import { home, homeOffer } from './home.js';

/** @typedef {{ port: number, path?: string, certificateHash?: string }} Offer Where a server has WebTransport. */

/** @type {Set<string>} The routes of servers that have said that they have no WebTransport. */
const without = new Set(home && !homeOffer ? [home] : []);

let unusedHomeOffer = homeOffer;

/** @param {URL} base The folder of a server's routes. */
export const mayOffer = (base) => !without.has(base.href);

/**
 * The offer that came with the client serves once. After that the server is asked, since it may have
 * restarted with another certificate.
 * @param {URL} base
 * @param {AbortSignal} signal
 * @returns {Promise<Offer>}
 */
export async function offerAt(base, signal) {
  let offer = null;
  if (base.href === home) [offer, unusedHomeOffer] = [unusedHomeOffer, null];
  if (!offer && mayOffer(base)) {
    const response = await fetch(new URL('webtransport', base), { signal, cache: 'no-store' });
    if (!response.ok && response.status !== 404) throw new Error(`The server answered with status ${response.status}.`);
    offer = response.ok ? await response.json() : null;
  }
  if (offer) return offer;
  without.add(base.href);
  throw new Error('The server does not offer it. Set sgs.webtransport.port.');
}
