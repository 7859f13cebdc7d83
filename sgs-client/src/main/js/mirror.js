/**
 * @typedef {object} Update News of one map, as the server sends it.
 * @property {string} map
 * @property {[string, any][]} [entries] A null value is a removal.
 * @property {boolean} [open]
 * @property {boolean} [complete]
 * @property {boolean} [close]
 */

/**
 * @template V
 * @typedef {object} MirrorListener
 * @property {(key: string, value: V) => void} [added] By a change, or in a snapshot.
 * @property {(key: string, value: V, previous: V) => void} [changed]
 * @property {(key: string, previous: V) => void} [removed] Also when its map is unsubscribed, or the session ends.
 * @property {() => void} [ready] The snapshots are complete.
 * @property {() => void} [updated] Comes last, once for each transaction that reached this mirror.
 */

/** What a client does to its mirrors, and a page does not. */
export const APPLY = Symbol('apply');
export const LOADING = Symbol('loading');

/**
 * A copy of the maps of one kind that the player is subscribed to. It reads as a Map does. If several
 * of them have a key, the one with the least id shows. By the first callback for a transaction, all of
 * it has been applied to all mirrors.
 * @template V
 */
export class Mirror {
  /** @type {Set<MirrorListener<V>>} */
  #listeners = new Set();

  /** @type {Map<string, V>} */
  #visible = new Map();

  /** @type {Map<string, Map<string, V>>} In the order of their ids. */
  #maps = new Map();

  /** @type {Set<string>} */
  #loading = new Set();

  /** The ids of the maps that it shows, sorted. */
  get maps() {
    return [...this.#maps.keys()];
  }

  /** Whether it shows at least one map, and all of each. */
  get ready() {
    return this.#maps.size > 0 && this.#loading.size === 0;
  }

  get size() {
    return this.#visible.size;
  }

  /** @param {string} key */
  get(key) {
    return this.#visible.get(key);
  }

  /** @param {string} key */
  has(key) {
    return this.#visible.has(key);
  }

  keys() {
    return this.#visible.keys();
  }

  values() {
    return this.#visible.values();
  }

  entries() {
    return this.#visible.entries();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  /**
   * Adds a listener for what happens from now on, and returns a function that removes it.
   * @param {MirrorListener<V>} listener
   * @returns {() => void}
   */
  listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  [LOADING]() {
    return this.#loading.size > 0;
  }

  /**
   * Applies one transaction's updates, and adds the callbacks that it owes.
   * @param {Update[]} updates
   * @param {(() => void)[]} calls
   */
  [APPLY](updates, calls) {
    const opened = updates.some((update) => update.open);
    const waited = opened || !this.ready;
    /** @type {Set<string>} */
    const touched = new Set();
    for (const update of updates) this.#take(update, touched);
    if (opened) this.#maps = new Map([...this.#maps].sort(([a], [b]) => (a < b ? -1 : 1)));
    for (const key of touched) this.#reveal(key, calls);
    if (waited && this.ready) this.#owe(calls, (listener) => listener.ready?.());
    this.#owe(calls, (listener) => listener.updated?.());
  }

  /**
   * @param {Update} update
   * @param {Set<string>} touched
   */
  #take({ map: id, entries = [], open, complete, close }, touched) {
    if (open || close) {
      for (const key of this.#maps.get(id)?.keys() ?? []) touched.add(key);
      this.#maps.delete(id);
      this.#loading.delete(id);
    }
    if (open) {
      this.#maps.set(id, new Map());
      this.#loading.add(id);
    }
    const map = this.#maps.get(id);
    if (!map) return; // It was opened for the page before a reload.
    for (const [key, value] of entries) {
      touched.add(key);
      if (value === null) map.delete(key);
      else map.set(key, value);
    }
    if (complete) this.#loading.delete(id);
  }

  /**
   * @param {string} key
   * @param {(() => void)[]} calls
   */
  #reveal(key, calls) {
    const previous = this.#visible.get(key);
    const value = this.#find(key);
    if (value === undefined) {
      this.#visible.delete(key);
      if (previous !== undefined) this.#owe(calls, (listener) => listener.removed?.(key, previous));
    } else if (previous === undefined) {
      this.#visible.set(key, value);
      this.#owe(calls, (listener) => listener.added?.(key, value));
    } else if (JSON.stringify(value) !== JSON.stringify(previous)) {
      this.#visible.set(key, value);
      this.#owe(calls, (listener) => listener.changed?.(key, value, previous));
    }
  }

  /**
   * @param {(() => void)[]} calls
   * @param {(listener: MirrorListener<V>) => void} call
   */
  #owe(calls, call) {
    for (const listener of this.#listeners) calls.push(() => this.#listeners.has(listener) && call(listener));
  }

  /** @param {string} key */
  #find(key) {
    for (const map of this.#maps.values()) if (map.has(key)) return map.get(key);
    return undefined;
  }
}
