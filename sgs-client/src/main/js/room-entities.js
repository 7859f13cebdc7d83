import { Prediction } from './room-inputs.js';

/** @import { SentInputs } from './room-inputs.js' */
/** @import { Timeline } from './room-timeline.js' */

/** @typedef {{ time: number, packet: number, inputs: SentInputs, nowMillis: number }} Frame What one update shows. */

// Only RoomClient has these keys.
export const SHOW = Symbol('show');
export const APPLY = Symbol('apply');
export const CLEAR = Symbol('clear');

/**
 * The entities of one class that a client sees. Each is one object for as long as it is in view, so a
 * page may keep its own properties on it. RoomClient.update sets its fields.
 * @template E
 * @template I
 */
export class EntityView {
  /** @type {((entity: E) => void) | null} An entity has come into view. */
  onadded = null;

  /** @type {((entity: E) => void) | null} An entity has been removed, or has gone out of view. */
  onremoved = null;

  /** @type {((entity: E, input: I) => void) | null} */
  #move = null;

  /** @type {Map<number, { entity: any, mine: boolean, prediction: Prediction | null }>} */
  #shown = new Map();

  /**
   * @param {number} id
   * @returns {E | undefined}
   */
  withId(id) {
    return this.#shown.get(id)?.entity;
  }

  /** @returns {E | undefined} The first of these that the player owns. */
  get mine() {
    return [...this.#shown.values()].find((each) => each.mine)?.entity;
  }

  /** @param {E} entity */
  isMine(entity) {
    return this.#shown.get(/** @type {any} */ (entity).id)?.mine ?? false;
  }

  get size() {
    return this.#shown.size;
  }

  /** @returns {Generator<E>} Those in view, in the order in which they came. */
  *[Symbol.iterator]() {
    for (const { entity } of this.#shown.values()) yield entity;
  }

  /**
   * Shows those that the player owns as their inputs will leave them, without waiting for the server.
   * @param {(entity: E, input: I) => void} move Does to an entity's synced fields what the room's tick does for
   *   one input. It is called many times for each input, so it must have no other effect.
   */
  predict(move) {
    this.#move = move;
  }

  /**
   * @param {number} id
   * @param {Timeline} timeline
   * @param {Frame} frame
   * @param {(() => void)[]} calls
   */
  [SHOW](id, timeline, { time, packet, inputs, nowMillis }, calls) {
    const move = timeline.latest?.owned ? this.#move : null;
    const state = timeline.advanceTo(move ? Infinity : time);
    if (!state) return this.#remove(id, calls);
    const each = this.#shown.get(id) ?? this.#add(id, calls);
    each.mine = state.owned;
    if (!move) {
      each.prediction = null;
      return timeline.setFields(each.entity, time);
    }
    each.prediction ??= new Prediction(each.entity, state.kind, move);
    if (each.prediction.packet !== packet) each.prediction.reconcile(state, inputs);
    each.prediction.packet = packet;
    each.prediction.show(inputs.progress(nowMillis), nowMillis);
  }

  /** @param {object} input An input that has just been sent. */
  [APPLY](input) {
    for (const { prediction } of this.#shown.values()) prediction?.apply(input);
  }

  /** @param {(() => void)[]} calls */
  [CLEAR](calls) {
    for (const id of this.#shown.keys()) this.#remove(id, calls);
  }

  /**
   * @param {number} id
   * @param {(() => void)[]} calls
   */
  #add(id, calls) {
    /** @type {{ entity: any, mine: boolean, prediction: Prediction | null }} */
    const added = { entity: { id }, mine: false, prediction: null };
    this.#shown.set(id, added);
    calls.push(() => this.onadded?.(added.entity));
    return added;
  }

  /**
   * @param {number} id
   * @param {(() => void)[]} calls
   */
  #remove(id, calls) {
    const gone = this.#shown.get(id);
    if (this.#shown.delete(id)) calls.push(() => this.onremoved?.(gone?.entity));
  }
}
