// A web port sends a module of its own in place of this one, which gives the URL that it was loaded
// from. A bundle or a copy keeps this one, since its URL says nothing about where the server is.

/** @type {string | null} The folder of the routes of the server that sent the client. */
export const home = null;

/** @type {import('./offer.js').Offer | null} What that server offers of WebTransport. */
export const homeOffer = null;
