import { splitString, view } from './frames.js';

/** @import { Bytes } from './frames.js' */
/** @typedef {string | null} Server A host, a port and perhaps a path as in a URL, or null for the url that the program gave. */
/** @typedef {ReturnType<Itinerary['save']>} SavedItinerary */

/**
 * Which server a session tries next. It goes round the one that it was on, the others that it was
 * told of, and the one that the program named. That one comes early, since it may be a balancer and
 * the only one in reach.
 */
export class Itinerary {
  /** @type {Server} */
  current = null;

  /** @type {string[]} */
  others = [];

  /** @type {Server} */
  #lastLinked = null;

  /** @type {Server[]} */
  #round = [];

  /** The current server has taken the session. */
  linked() {
    this.#lastLinked = this.current;
    this.#round = [];
  }

  /** Starts a new round, in which the current server comes last. */
  avoidCurrent() {
    this.#round = [...this.#stops().filter((server) => server !== this.current), this.current];
  }

  advance() {
    if (this.#round.length === 0) this.#round = this.#stops();
    this.current = this.#round.shift() ?? null;
  }

  #stops() {
    return [...new Set([this.#lastLinked, ...this.others.slice(0, 1), null, ...this.others.slice(1)])];
  }

  save() {
    return { lastLinked: this.#lastLinked, others: this.others };
  }

  /** @param {SavedItinerary} saved */
  static restore({ lastLinked, others }) {
    const itinerary = new Itinerary();
    itinerary.#lastLinked = lastLinked;
    itinerary.others = [...others];
    return itinerary;
  }
}

/**
 * @param {Bytes} body Any number of hosts, each with its port, and perhaps with a path.
 * @returns {string[]}
 */
export function readServers(body) {
  const servers = [];
  for (let rest = body; rest.length > 0; ) {
    const [text, tail] = splitString(rest);
    const [, host, path = ''] = /^([\w.:-]+)((?:\/[\w/.~-]*)?\/)?$/.exec(text) ?? [];
    const port = view(tail).getUint32(0);
    if (!host || port < 1 || port > 0xffff) throw new Error('It named a server that cannot exist.');
    servers.push(host.includes(':') ? `[${host}]:${port}${path}` : `${host}:${port}${path}`);
    rest = tail.subarray(4);
  }
  return servers;
}

/**
 * Where a server's routes may be. A node that was named without a path may be behind a proxy like the
 * first, with the same path, or be reached directly. The scheme stays, so a session that began under
 * TLS never leaves it.
 * @param {URL} base The routes of the server that the program named.
 * @param {Server} server
 */
export function routesAt(base, server) {
  if (server === null) return [base];
  if (server.endsWith('/')) return [new URL(`${base.protocol}//${server}sgs/`)];
  return [...new Set([base.pathname, '/sgs/'])].map((path) => new URL(`${base.protocol}//${server}${path}`));
}
