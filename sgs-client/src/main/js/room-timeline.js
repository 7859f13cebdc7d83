// Which moment of a room is shown, and how each entity looks at that moment. All times are in ticks.

import { difference } from './room-packets.js';
import { fieldOf } from './room-state.js';

/** @import { Kind, Value } from './room-packets.js' */
/** @import { EntityState } from './room-state.js' */

/** With this much in hand, one lost packet goes unnoticed. */
const DELAY = 2;
const SMOOTHING = 0.05;
const MAX_SPEED_CHANGE = 0.25;

/** Stays a little behind the newest packet, so that there is nearly always a later state to move towards. */
export class ViewClock {
  /** The tick of the newest packet, or 0 before the first. */
  newest = 0;
  time = 0;

  #snapDistance;
  #offset = 0; // This is the room's time less the local time, as packets arrive.
  #jitter = 0;
  #localTime = 0;

  /** @param {number} ticksPerSecond */
  constructor(ticksPerSecond) {
    this.#snapDistance = Math.max(DELAY, ticksPerSecond / 2);
  }

  /**
   * @param {number} tick
   * @param {number} local
   */
  arrived(tick, local) {
    const deviation = tick - local - this.#offset;
    if (this.newest === 0) {
      this.#offset += deviation;
      this.time = tick - DELAY;
      this.#localTime = local;
    } else if (Math.abs(deviation) > this.#snapDistance) {
      this.#offset += deviation;
    } else {
      this.#offset += SMOOTHING * deviation;
      this.#jitter += SMOOTHING * (Math.abs(deviation) - this.#jitter);
    }
    this.newest = tick;
  }

  /**
   * The clock runs a little fast or slow to stay in step, and never backwards.
   * @param {number} local
   */
  advance(local) {
    const passed = local - this.#localTime;
    this.#localTime = local;
    const behind = local + this.#offset - DELAY - 2 * this.#jitter - (this.time + passed);
    const limit = MAX_SPEED_CHANGE * passed;
    const correction = behind > this.#snapDistance ? behind : Math.max(-limit, Math.min(limit, (behind * passed) / 10));
    this.time = Math.min(this.newest, this.time + passed + correction);
  }
}

/** The states of one entity that have yet to be shown, oldest first. */
export class Timeline {
  /** @type {{ tick: number, state: EntityState | null }[]} A null state means that it is out of view from that tick on. */
  #samples = [];

  /** @param {Kind} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /**
   * @param {number} tick
   * @param {EntityState | null} state
   * @param {number} unchangedUntil The last tick at which the entity is known not to have changed.
   */
  add(tick, state, unchangedUntil) {
    const last = this.#samples.at(-1);
    if (last && last.tick < unchangedUntil) this.#samples.push({ tick: unchangedUntil, state: last.state });
    this.#samples.push({ tick, state });
  }

  get latest() {
    return this.#samples.at(-1)?.state ?? null;
  }

  /**
   * Forgets what is past, and returns the state at a time, or null if the entity is not in view.
   * @param {number} time
   */
  advanceTo(time) {
    while (this.#samples[1]?.tick <= time) this.#samples.shift();
    return this.#samples[0].tick <= time ? this.#samples[0].state : null;
  }

  /** @param {number} time */
  hasEndedBy(time) {
    return !this.latest && this.#samples[this.#samples.length - 1].tick <= time;
  }

  /**
   * Sets an object's fields as they are at the time that was last given to advanceTo.
   * @param {Record<string, Value>} object
   * @param {number} time
   */
  setFields(object, time) {
    const [{ tick, state: from }, next] = this.#samples;
    if (!from) return;
    const to = next?.state?.jumps === from.jumps ? next.state : null;
    from.kind.fields.forEach((field, i) => {
      const start = fieldOf(from, i);
      const moves = to && field.interpolated;
      object[field.name] = moves ? Number(start) + ((time - tick) / (next.tick - tick)) * difference(field, Number(start), Number(fieldOf(to, i))) : start;
    });
  }
}
