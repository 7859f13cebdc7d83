// A player's inputs, and the prediction that rests on them.

import { MAX_INPUTS, VIEW_STEPS_PER_TICK, checkInput, difference } from './room-packets.js';
import { fieldOf } from './room-state.js';

/** @import { Input, Kind, Welcome } from './room-packets.js' */
/** @import { EntityState, StatePacket } from './room-state.js' */

const MAX_UNUSED = 128;

/** After a pause of the page, no more than this many inputs are made up for. */
const MAX_CATCH_UP = 3;
const PACE_CHANGE = 0.03;
const FADE_MILLIS = 100;

/**
 * The inputs that the room has not used yet, and when the next is due. The pace follows the room's
 * buffer: a full one is only delay, and an empty one makes the player stutter.
 */
export class SentInputs {
  /** @type {(Input & { body: object })[]} */
  unused = [];

  #kind;
  #tickMillis;
  #periodMillis;
  #lastMillis;
  #count = 0;

  /**
   * @param {Welcome} welcome
   * @param {number} nowMillis
   */
  constructor({ input, ticksPerSecond }, nowMillis) {
    this.#kind = input;
    this.#periodMillis = this.#tickMillis = 1000 / ticksPerSecond;
    this.#lastMillis = nowMillis - this.#periodMillis;
  }

  /**
   * Whether another input is due. If so, its turn is used up.
   * @param {number} nowMillis
   */
  takeTurn(nowMillis) {
    const overdueMillis = nowMillis - this.#lastMillis - this.#periodMillis;
    if (overdueMillis >= 0) this.#lastMillis = nowMillis - Math.min(overdueMillis, MAX_CATCH_UP * this.#periodMillis);
    return overdueMillis >= 0;
  }

  /** @param {number} nowMillis */
  progress(nowMillis) {
    return Math.min(1, (nowMillis - this.#lastMillis) / this.#periodMillis);
  }

  /**
   * Returns a copy of the input as the server will read it.
   * @param {any} input
   * @param {number} viewTick
   */
  add(input, viewTick) {
    const values = checkInput(this.#kind, input);
    const body = Object.fromEntries(this.#kind.fields.map(({ name }, i) => [name, values[i]]));
    this.unused.push({ number: ++this.#count, viewTime: Math.round(viewTick * VIEW_STEPS_PER_TICK), values, body });
    if (this.unused.length > MAX_UNUSED) this.unused.shift();
    return body;
  }

  /** @param {StatePacket} packet */
  confirm({ lastInput, waitingInputs }) {
    this.unused = this.unused.filter(({ number }) => number > lastInput);
    this.#periodMillis = this.#tickMillis * (1 + PACE_CHANGE * Math.sign(waitingInputs - 1));
  }

  /** The last few, which every packet repeats. */
  get recent() {
    return this.unused.slice(-MAX_INPUTS);
  }
}

/**
 * Shows an entity that the player owns as their inputs will leave it. Each packet sets it to the
 * server's state, and the inputs that the server has not used are applied again. Where that disagrees
 * with what was shown, the difference fades, so a correction is no jump.
 */
export class Prediction {
  /** The number of the packet that it rests on. */
  packet = 0;

  #entity;
  #move;
  #smooth;
  #jumps = -1;
  #shownMillis = performance.now();

  /**
   * @param {any} entity
   * @param {Kind} kind
   * @param {(entity: any, input: any) => void} move
   */
  constructor(entity, { fields }, move) {
    this.#entity = entity;
    this.#move = move;
    this.#smooth = fields.filter((field) => field.interpolated).map((field) => ({ field, current: 0, lastMove: 0, error: 0 }));
  }

  /**
   * @param {EntityState} state
   * @param {SentInputs} inputs
   */
  reconcile(state, inputs) {
    state.kind.fields.forEach(({ name }, i) => (this.#entity[name] = fieldOf(state, i)));
    for (const { body } of inputs.unused) this.#move(this.#entity, body);
    for (const each of this.#smooth) {
      const correction = this.#takeCurrent(each);
      each.error = state.jumps === this.#jumps ? each.error - correction : 0;
    }
    this.#jumps = state.jumps;
  }

  /** @param {object} input */
  apply(input) {
    for (const { field, current } of this.#smooth) this.#entity[field.name] = current;
    this.#move(this.#entity, input);
    for (const each of this.#smooth) each.lastMove = this.#takeCurrent(each);
  }

  /**
   * Reads a field from the entity, and returns by how much it has changed.
   * @param {{ field: Kind['fields'][number], current: number }} each
   */
  #takeCurrent(each) {
    const before = each.current;
    each.current = this.#entity[each.field.name];
    return difference(each.field, before, each.current);
  }

  /**
   * @param {number} progress How much of the last input's tick has passed, from 0 to 1.
   * @param {number} nowMillis
   */
  show(progress, nowMillis) {
    const fade = Math.exp((this.#shownMillis - nowMillis) / FADE_MILLIS);
    this.#shownMillis = nowMillis;
    for (const each of this.#smooth) {
      each.error *= fade;
      this.#entity[each.field.name] = each.current - (1 - progress) * each.lastMove + each.error;
    }
  }
}
