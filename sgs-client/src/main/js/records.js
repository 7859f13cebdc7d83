import { Client } from './client.js';
import { APPLY, LOADING, Mirror as Replica } from './mirror.js';
import { ROOM_LINK } from './room-link.js';
import { tell } from './session.js';

/** @import { ClientOptions } from './client.js' */
/** @import { Update } from './mirror.js' */

/**
 * @typedef {object} AnyApi The form of what "sgs types" writes.
 * @property {{ [name: string]: { body: any, answer: any } }} requests
 * @property {{ [name: string]: any }} events
 * @property {{ [kind: string]: any }} mirrors
 */

/**
 * @template V
 * @typedef {Omit<import('./mirror.js').Mirror<V>, typeof APPLY | typeof LOADING>} Mirror
 */

/**
 * @template V
 * @typedef {import('./mirror.js').MirrorListener<V>} MirrorListener
 */

/** Starts the name of each channel on which only the server speaks. */
const PREFIX = 'sgs.records/';

/** So many slices are asked for at once, so that a snapshot does not wait out each round trip. */
const SLICES_IN_FLIGHT = 4;

const decoder = new TextDecoder();

/** Why a request has no answer. */
export class RequestFailedError extends Error {
  name = 'RequestFailedError';

  /** @param {{ code: string, message: string, field?: string }} error */
  constructor({ code, message, field }) {
    super(message);
    /**
     * The code of the game's refusal; or unknown_request, bad_request, client_too_old or internal from the server; or
     * unsent or disconnected from the client. Only after the last may the request have taken effect.
     */
    this.code = code;
    /** For bad_request, the path of the field at fault. */
    this.field = field;
  }
}

/**
 * A player's side of a game that speaks in records: its requests, events and mirrors.
 * @template {AnyApi} [Api=AnyApi]
 */
export class RecordClient {
  /** @type {Client['ondisconnect']} Its requests have been rejected by then, and the mirrors are empty. */
  ondisconnect = null;

  /** @type {Client['onreconnecting']} */
  onreconnecting = null;

  /** @type {Client['onreconnected']} */
  onreconnected = null;

  /** @type {Client['onjoin']} For a channel that the game made itself, and not for events. */
  onjoin = null;

  #client;
  #lastId = 0;

  /** @type {Map<number, { resolve: (answer: any) => void, reject: (error: RequestFailedError) => void }>} */
  #pending = new Map();

  /** @type {Set<number>} */
  #sliceRequests = new Set();

  /** @type {Map<string, Set<(event: any) => void>>} */
  #listeners = new Map();

  /** @type {Map<string, Replica<any>>} */
  #mirrors = new Map();

  /** @type {Map<string, Update[]>} A transaction's updates, by kind, until its end. */
  #heldUpdates = new Map();

  /** @type {{ event: string, body: unknown }[]} What came behind those. */
  #heldEvents = [];

  /** After a restore, the id of the request that starts the mirrors again, until it is answered. */
  #syncId = 0;

  /** @type {string[]} Names of mirrors that wait for a session, in which to ask the server about them. */
  #uncheckedKinds = [];

  #version;

  /** @type {Promise<RequestFailedError | null> | null} How the server takes the version, once this session has stated it. */
  #versionFailure = null;

  /** The id of the request that states the version, if a login waits for its answer. */
  #loginVersionId = 0;

  /** @type {(() => void)[]} These hear of the session's end in place of ondisconnect. */
  #leavers = [];

  /**
   * The option version is that of the game's API which this page was built for.
   * @param {Api extends { version: infer Current extends number } ? [options: ClientOptions & { version: Current }] : [options?: ClientOptions & { version?: number }]} given
   */
  constructor(...given) {
    const { version = 0, ...options } = given[0] ?? {};
    if (!Number.isInteger(version) || version < 0 || version >= 2 ** 31) {
      throw new RangeError(`The option version is ${version}. Give the whole number that the game passes to api.version.`);
    }
    this.#version = version;
    const client = (this.#client = new Client(options));
    client.onmessage = (bytes) => this.#receive(bytes);
    client.onjoin = (channel) => {
      if (channel.name.startsWith(PREFIX)) channel.onmessage = client.onmessage;
      else this.onjoin?.(channel);
    };
    client.onreconnecting = () => this.onreconnecting?.();
    client.onreconnected = () => this.onreconnected?.();
    client.ondisconnect = (end) => {
      const leavers = this.#leavers.splice(0);
      // A session that ends before its version is answered is a failed login, and so not a disconnect.
      const login = this.#pending.get(this.#loginVersionId);
      login?.reject(new RequestFailedError({ code: 'disconnected', message: end.reason ?? 'The login was cancelled.' }));
      this.#ended();
      leavers.forEach((resolve) => resolve());
      if (leavers.length === 0 && !login) this.ondisconnect?.(end);
    };
  }

  get [ROOM_LINK]() {
    return this.#client[ROOM_LINK];
  }

  /** As {@link Client#connected}. */
  get connected() {
    return this.#client.connected;
  }

  /** As {@link Client#transport}. */
  get transport() {
    return this.#client.transport;
  }

  /**
   * As {@link Client#login}. If the client's version is too old, it logs out again, and rejects with a
   * {@link RequestFailedError} whose code is client_too_old.
   * @param {string} name
   * @param {string} [password]
   */
  async login(name, password) {
    await this.#client.login(name, password);
    this.#stateVersion();
    const failure = this.#versionFailure && (await this.#versionFailure);
    // Any other error lets the login stand: a server of 0.1.0 does not know the request.
    if (failure?.code === 'client_too_old' || failure?.code === 'disconnected') {
      await this.leave();
      throw failure;
    }
    this.#askAboutKinds();
  }

  /**
   * Logs out, if there is a session, and resolves once it is over and the client is ready for another
   * login. That is in place of a call of ondisconnect.
   * @returns {Promise<void>}
   */
  leave() {
    return new Promise((resolve) => {
      if (!this.connected) return resolve();
      this.#leavers.push(resolve);
      this.#client.logout();
    });
  }

  /** Sends the version, once in each session. */
  #stateVersion() {
    if (this.#version === 0 || this.#versionFailure || !this.connected) return;
    const id = (this.#loginVersionId = this.#write('sgs/version', { version: this.#version }));
    this.#versionFailure = new Promise((resolve) => this.#pending.set(id, { resolve: () => resolve(null), reject: resolve }));
  }

  /** As {@link Client#restore}. The mirrors fill again by themselves. */
  restore() {
    const lastId = this.#lastId;
    // The last page's answers may be on their way, and must not be taken for ours.
    this.#lastId = Math.max(lastId, Math.floor((1 + Math.random()) * 2 ** 50));
    if (!this.#client.restore()) {
      this.#lastId = lastId;
      return false;
    }
    this.#syncId = this.#send('sgs/sync', {});
    this.#loginVersionId = 0;
    this.#askAboutKinds();
    return true;
  }

  /**
   * As {@link Client#logout}.
   * @param {{ force?: boolean }} [options]
   */
  logout(options) {
    this.#client.logout(options);
  }

  /**
   * Resolves once the request has committed, and the mirrors show what it did. Otherwise it rejects
   * with a {@link RequestFailedError}. The body may be left out if it needs no fields.
   * @template {keyof Api['requests'] & string} Name
   * @param {Name} name
   * @param {{} extends Api['requests'][Name]['body'] ? [Api['requests'][Name]['body']?] : [Api['requests'][Name]['body']]} body
   * @returns {Promise<Api['requests'][Name]['answer']>}
   */
  request(name, ...body) {
    return new Promise((resolve, reject) => {
      try {
        this.#pending.set(this.#send(name, body[0] ?? {}), { resolve, reject });
      } catch (error) {
        reject(new RequestFailedError({ code: 'unsent', message: /** @type {Error} */ (error).message }));
      }
    });
  }

  /**
   * Adds a listener for an event, and returns a function that removes it.
   * @template {keyof Api['events'] & string} Name
   * @param {Name} name
   * @param {(event: Api['events'][Name]) => void} listener
   * @returns {() => void}
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * The one mirror of a kind of map. It is empty until the game subscribes the player.
   * If the game has no such kind, the console gets an error with the real names.
   * @template {keyof Api['mirrors'] & string} Kind
   * @param {Kind} kind
   * @returns {Mirror<Api['mirrors'][Kind]>}
   */
  mirror(kind) {
    if (!this.#mirrors.has(kind)) this.#uncheckedKinds.push(kind);
    if (this.connected) this.#askAboutKinds();
    return this.#replicaOf(kind);
  }

  /**
   * The mirror goes on working, because a game may later make a kind that it never declared. Other
   * failures say nothing about the name: a server of 0.1.0 does not know the request.
   */
  #askAboutKinds() {
    for (const name of this.#uncheckedKinds.splice(0)) {
      /** @type {RecordClient<any>} */ (this).request('sgs/kind', { name }).catch((error) => {
        if (error.code === 'unknown_kind') console.error(error);
      });
    }
  }

  /** @param {string} kind */
  #replicaOf(kind) {
    const mirror = this.#mirrors.get(kind) ?? new Replica();
    this.#mirrors.set(kind, mirror);
    return mirror;
  }

  /**
   * The version goes first, even if a listener makes a request before login has resolved.
   * @param {string} request
   * @param {unknown} body
   */
  #send(request, body) {
    this.#stateVersion();
    return this.#write(request, body);
  }

  /**
   * @param {string} request
   * @param {unknown} body
   */
  #write(request, body) {
    const id = ++this.#lastId;
    this.#client.send(JSON.stringify({ id, request, body }, refuseLoss));
    return id;
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    const message = JSON.parse(decoder.decode(bytes));
    /** @type {(() => void)[]} */
    const calls = [];
    if ('mirror' in message) {
      const held = this.#heldUpdates.get(message.mirror) ?? [];
      held.push(message);
      this.#heldUpdates.set(message.mirror, held);
    } else if ('event' in message) {
      this.#heldEvents.push(message);
    }
    if (message.id === this.#syncId) this.#syncId = 0;
    const ends = 'id' in message || message.end === true;
    // Until the sync, the updates are the tail of what the last page was told.
    if (ends && this.#syncId === 0) for (const [kind, updates] of this.#heldUpdates) this.#replicaOf(kind)[APPLY](updates, calls);
    if (ends) this.#heldUpdates.clear();
    if (this.#heldUpdates.size === 0) this.#releaseEvents(calls);
    if (ends) {
      this.#settle(message);
      this.#askForSlices();
    }
    calls.forEach(tell);
  }

  /** @param {(() => void)[]} calls */
  #releaseEvents(calls) {
    for (const { event, body } of this.#heldEvents.splice(0)) {
      for (const listener of this.#listeners.get(event) ?? []) calls.push(() => listener(body));
    }
  }

  /** @param {{ id: number, body?: unknown, error?: { code: string, message: string } }} answer */
  #settle({ id, body, error }) {
    const request = this.#pending.get(id);
    this.#pending.delete(id);
    this.#sliceRequests.delete(id);
    if (error) request?.reject(new RequestFailedError(error));
    else request?.resolve(body);
  }

  #askForSlices() {
    while (this.#sliceRequests.size < SLICES_IN_FLIGHT && [...this.#mirrors.values()].some((mirror) => mirror[LOADING]())) {
      try {
        this.#sliceRequests.add(this.#send('sgs/more', {}));
      } catch {
        return; // A full send queue holds requests, and the answer to one of them brings another try.
      }
    }
  }

  #ended() {
    /** @type {(() => void)[]} */
    const calls = [];
    this.#syncId = 0;
    this.#versionFailure = null;
    this.#sliceRequests.clear();
    this.#heldUpdates.clear();
    this.#releaseEvents(calls);
    for (const mirror of this.#mirrors.values()) {
      if (mirror.maps.length > 0) mirror[APPLY](mirror.maps.map((map) => ({ map, close: true })), calls);
    }
    for (const { reject } of this.#pending.values()) {
      reject(new RequestFailedError({ code: 'disconnected', message: 'The session ended before the answer came.' }));
    }
    this.#pending.clear();
    calls.forEach(tell);
  }
}

/**
 * JSON would turn these into null and {}, which a game might take for what was meant.
 * @param {string} key
 * @param {unknown} value
 */
function refuseLoss(key, value) {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new TypeError(`The field ${key} is ${value}. Send a finite number.`);
  if (value instanceof Map || value instanceof Set) throw new TypeError(`The field ${key} is a Map or a Set. Send an object or an array.`);
  return typeof value === 'bigint' ? String(value) : value;
}
