// Turns the player's one standing order, "go there" or "pelt that one", into messages.

import * as messages from './messages.js';
import { distance } from './valley.js';

/** @import { Match, Snowman } from './match.js' */
/** @import { Point, Valley } from './valley.js' */

/** A little under the server's reach of 1. */
const REACH = 0.9;
const THROW_MILLIS = 600;
const STAGGER_MILLIS = 300;
const STEER_MILLIS = 120;

export class Pilot {
  /** @type {Point | null} */
  goal = null;
  /** @type {Snowman | null} */
  target = null;
  #newOrder = false;
  #steeredAt = -Infinity;
  #actedAt = -Infinity;

  /**
   * @param {Match} match
   * @param {Valley} valley
   * @param {(bytes: Uint8Array) => void} send
   */
  constructor(match, valley, send) {
    this.match = match;
    this.valley = valley;
    this.send = send;
  }

  /** @param {{ goal: Point } | { target: Snowman }} order */
  order(order) {
    Object.assign(this, { goal: null, target: null }, order);
    this.#newOrder = true;
  }

  tick(/** @type {number} */ now) {
    const { me, ourFlag, theirFlag, playing, pace, snowmen } = this.match;
    if (!me || me.health <= 0) this.goal = this.target = null;
    if (this.target && (this.target.health <= 0 || !snowmen.has(this.target.id))) this.target = null;
    if (!me || me.health <= 0 || !playing) return;

    const here = me.positionAt(now);
    const enemyAt = this.target?.positionAt(now);
    if (ourFlag && theirFlag?.carrier === me && distance(here, ourFlag.home) < REACH) {
      this.#act(me, now, messages.score(here));
    } else if (theirFlag && !theirFlag.carrier && distance(here, theirFlag.at) < REACH) {
      this.#act(me, now, messages.getFlag(theirFlag.id, here));
    } else if (this.target && enemyAt && distance(here, enemyAt) < 10 * me.size - 0.5 && this.valley.canThrow(here, enemyAt)) {
      this.#act(me, now, messages.attack(this.target.id, here));
    } else if (now - me.hitAt > STAGGER_MILLIS / pace) {
      this.#steer(me, now, enemyAt ?? this.goal);
    }
  }

  /**
   * Halts first. If the server doubts our position it ignores an action, but answers a move with
   * the truth.
   */
  #act(/** @type {Snowman} */ me, /** @type {number} */ now, /** @type {Uint8Array} */ action) {
    const here = me.positionAt(now);
    const due = now - this.#actedAt > THROW_MILLIS / this.match.pace;
    if (due || me.isWalking(now)) {
      me.standAt(here);
      this.send(messages.moveMe(here, here));
    }
    if (due) {
      this.#actedAt = now;
      this.send(action);
    }
  }

  /** The server knows only straight lines, so a way around a house is several moves. */
  #steer(/** @type {Snowman} */ me, /** @type {number} */ now, /** @type {Point | null} */ goal) {
    const chasing = this.target !== null && now - this.#steeredAt > 4 * STEER_MILLIS;
    if (!goal || now - this.#steeredAt < STEER_MILLIS || (me.isWalking(now) && !this.#newOrder && !chasing)) return;
    const here = me.positionAt(now);
    const stop = this.valley.nextStop(here, goal);
    const end = this.valley.clip(here, stop);
    this.#newOrder = false;
    this.#steeredAt = now;
    if (distance(here, end) > 0.05) {
      me.walk(here, end, now, this.match.pace);
      this.send(messages.moveMe(here, stop));
    }
  }
}
