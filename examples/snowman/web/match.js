// What the page knows of a match, built from the server's messages. Times are in milliseconds.

import { distance, towards } from './valley.js';

/** @import { Message, Team } from './messages.js' */
/** @import { Point } from './valley.js' */
/** @typedef {{ id: number, team: Team, home: Point, at: Point, carrier: Snowman | null }} Flag */

const SNOWMAN = 0;
const FLAG = 1;
const ROBOT_NAMES = ['Brrbot', 'Sleet-9', 'Chilly Chip', 'Frostbyte', 'Icicle X', 'Flurrytron', 'Slushmatic'];

export class Snowman {
  health = 100;
  /** When it was last hit, which for the fallen is when they fell. */
  hitAt = -Infinity;
  #walk;

  /** @param {{ id: number, at: Point, team: Team, name: string }} added */
  constructor({ id, at, team, name }) {
    const robot = /^Game\d+_robot(\d+)$/.exec(name);
    this.id = id;
    this.team = team;
    this.isRobot = robot !== null;
    this.name = robot ? ROBOT_NAMES[Number(robot[1]) % ROBOT_NAMES.length] : name;
    this.#walk = { from: at, to: at, start: 0, speed: 0 };
  }

  get size() {
    return (200 - this.health) / 100;
  }

  positionAt(/** @type {number} */ now) {
    const { from, to, start, speed } = this.#walk;
    return towards(from, to, (speed * Math.max(0, now - start)) / 1000);
  }

  isWalking(/** @type {number} */ now) {
    return distance(this.positionAt(now), this.#walk.to) > 0;
  }

  walk(/** @type {Point} */ from, /** @type {Point} */ to, /** @type {number} */ now, /** @type {number} */ pace) {
    this.#walk = { from, to, start: now, speed: (2 / this.size) * pace };
  }

  standAt(/** @type {Point} */ at) {
    this.#walk = { from: at, to: at, start: 0, speed: 0 };
  }
}

export class Match {
  /** @type {Map<number, Snowman>} */
  snowmen = new Map();
  /** @type {Flag[]} */
  flags = [];
  playing = false;
  /** @type {Team | null} */
  winner = null;
  pace = 1;

  /** @param {number} myId */
  constructor(myId) {
    this.myId = myId;
  }

  get me() {
    return this.snowmen.get(this.myId);
  }

  get ourFlag() {
    return this.flags.find((flag) => flag.team === this.me?.team);
  }

  get theirFlag() {
    return this.flags.find((flag) => flag.team !== this.me?.team);
  }

  apply(/** @type {Message} */ message, /** @type {number} */ now) {
    const actor = this.snowmen.get(message.id ?? 0);
    switch (message.type) {
      case 'ADDMOB': {
        const { id, kind, team, at } = message;
        if (kind === SNOWMAN) this.snowmen.set(id, new Snowman(message));
        if (kind === FLAG) this.flags.push({ id, team, home: at, at, carrier: null });
        break;
      }
      case 'STARTGAME':
      case 'ENDGAME':
        this.playing = message.type === 'STARTGAME';
        this.winner = message.winner ?? null;
        this.snowmen.forEach((snowman) => snowman.standAt(snowman.positionAt(now)));
        break;
      case 'REMOVEMOB':
        if (actor) this.#dropFlag(actor, now);
        this.snowmen.delete(message.id);
        break;
      case 'MOVEMOB':
        // Our own snowman set off when we asked.
        if (actor !== this.me) actor?.walk(message.from, message.to, now, this.pace);
        break;
      case 'STOPMOB':
        actor?.standAt(message.at);
        break;
      case 'ATTACHOBJ':
      case 'ATTACKED':
        if (actor !== this.me) actor?.standAt(actor.positionAt(now));
        if (message.type === 'ATTACKED') this.#hit(message.targetId, message.damage, now);
        else this.#updateFlag(message.flagId, { carrier: actor ?? null });
        break;
      case 'RESPAWN':
        if (actor) actor.health = 100;
        actor?.standAt(message.at);
        this.#updateFlag(message.id, { at: message.at });
        break;
      case 'RECAP':
        this.playing = message.phase === 'playing';
        for (const { id, state, point } of message.mobs) {
          const snowman = this.snowmen.get(id);
          if (snowman) snowman.health = state;
          snowman?.walk(snowman.positionAt(now), point, now, this.pace);
          this.#updateFlag(id, { carrier: this.snowmen.get(state) ?? null, at: point });
        }
        break;
    }
  }

  /** Falling and dropping the flag have no messages of their own. */
  #hit(/** @type {number} */ id, /** @type {number} */ damage, /** @type {number} */ now) {
    const target = this.snowmen.get(id);
    if (!target || damage === 0) return;
    target.standAt(target.positionAt(now));
    target.health -= damage;
    target.hitAt = now;
    if (target.health <= 0) this.#dropFlag(target, now);
  }

  #dropFlag(/** @type {Snowman} */ snowman, /** @type {number} */ now) {
    const flag = this.flags.find(({ carrier }) => carrier === snowman);
    if (flag) this.#updateFlag(flag.id, { carrier: null, at: snowman.positionAt(now) });
  }

  #updateFlag(/** @type {number} */ id, /** @type {Partial<Flag>} */ change) {
    this.flags = this.flags.map((flag) => (flag.id === id ? { ...flag, ...change } : flag));
  }
}
