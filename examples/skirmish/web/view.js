import { Effects } from './art/effects.js';
import { drawBolt, drawFighter, drawLoot, drawMonster, SPECIES_COLORS, TEAM_COLORS } from './art/figures.js';
import { drawGround } from './art/ground.js';
import { disc } from './art/shapes.js';
import { STICK_PIXELS, tilt } from './controls.js';
import { reach, SIZE, VIEW_RADIUS } from './rules.js';

/** @import { Controls } from './controls.js' */
/** @import { Fighter, Pen, Point, Room } from './types.js' */

const NIGHT = '#070a14';
const FLASH_MILLIS = 90;
const HURT_MILLIS = 400;

/** Draws the room on the canvas: around the player's fighter, or all of it for a spectator. */
export class View {
  #pen;
  #room;
  #controls;
  #fighters;
  #monsters;
  #bolts;
  #loot;
  #effects = new Effects();
  /** @type {WeakMap<object, number>} When the server last said that a shot struck an entity. */
  #struckAt = new WeakMap();
  #hurtAt = -Infinity;
  /** @type {Point} The camera stays here while a new link brings the fighter back. */
  #center = { x: SIZE / 2, y: SIZE / 2 };

  constructor(/** @type {HTMLCanvasElement} */ canvas, /** @type {Room} */ room, /** @type {Controls} */ controls) {
    this.#pen = /** @type {Pen} */ (canvas.getContext('2d', { alpha: false }));
    this.#room = room;
    this.#controls = controls;
    this.#fighters = room.entities('Fighter');
    this.#monsters = room.entities('Monster');
    this.#bolts = room.entities('Bolt');
    this.#loot = room.entities('Loot');

    room.on('Shot', ({ shooter, aim, distance, target }) => {
      const fighter = this.#fighters.withId(shooter);
      // The player's own shot was drawn when it was fired.
      if (fighter && !this.#fighters.isMine(fighter)) this.#effects.tracer(fighter, aim, distance, TEAM_COLORS[fighter.side]);
      const struck = this.#monsters.withId(target) ?? this.#fighters.withId(target);
      if (struck) this.#struckAt.set(struck, performance.now());
    });
    room.on('Slain', (slain) => this.#effects.burst(slain, SPECIES_COLORS[slain.species ?? 'SLIME'], 1.8));
    room.on('Hurt', () => (this.#hurtAt = performance.now()));
  }

  /** Shows the player's own shot, without waiting for the server. */
  showShot(/** @type {Fighter} */ me, /** @type {number} */ aim) {
    const opponents = [...this.#fighters].filter(({ alive, side }) => alive && side !== me.side);
    this.#effects.tracer(me, aim, reach(me, aim, [...this.#monsters], opponents), TEAM_COLORS[me.side]);
  }

  draw() {
    const pen = this.#pen;
    const [width, height] = [innerWidth, innerHeight];
    const density = Math.min(2, devicePixelRatio);
    const pixels = { width: Math.round(width * density), height: Math.round(height * density) };
    if (pen.canvas.width !== pixels.width || pen.canvas.height !== pixels.height) Object.assign(pen.canvas, pixels);
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.fillStyle = NIGHT;
    pen.fillRect(0, 0, width, height);

    const overview = this.#room.spectator;
    const { x, y } = overview ? { x: SIZE / 2, y: SIZE / 2 } : (this.#fighters.mine ?? this.#center);
    this.#center = { x, y };
    const scale = overview ? Math.min(width, height) / (SIZE + 2) : Math.hypot(width, height) / (2.2 * VIEW_RADIUS);
    pen.save();
    pen.translate(width / 2, height / 2);
    pen.scale(scale, scale);
    pen.translate(-x, -y);
    drawGround(pen, this.#center, overview ? Infinity : VIEW_RADIUS);
    this.#drawEntities();
    this.#effects.draw(pen);
    pen.restore();

    if (!overview) this.#drawDusk(width, height, VIEW_RADIUS * scale);
    this.#drawSticks();
  }

  #drawEntities() {
    const pen = this.#pen;
    const now = performance.now();
    const flashing = (/** @type {object} */ entity) => now - (this.#struckAt.get(entity) ?? -Infinity) < FLASH_MILLIS;
    const at = (/** @type {Point} */ { x, y }, /** @type {() => void} */ draw) => {
      pen.save();
      pen.translate(x, y);
      draw();
      pen.restore();
    };
    for (const { id, x, y, kind } of this.#loot) at({ x, y: y + 0.08 * Math.sin(now / 250 + id) }, () => drawLoot(pen, kind ?? 'COIN'));
    for (const monster of this.#monsters) at(monster, () => drawMonster(pen, monster, now / 1000, flashing(monster)));
    for (const fighter of this.#fighters) {
      const aim = this.#fighters.isMine(fighter) ? this.#controls.aim : fighter.aim;
      at(fighter, () => drawFighter(pen, fighter, aim, flashing(fighter)));
    }
    for (const bolt of this.#bolts) at(bolt, () => drawBolt(pen));
  }

  /** Darkness hides the edge of the view, where entities come and go. It reddens when the player is hurt. */
  #drawDusk(/** @type {number} */ width, /** @type {number} */ height, /** @type {number} */ radius) {
    const pain = Math.max(0, 1 - (performance.now() - this.#hurtAt) / HURT_MILLIS);
    const dusk = this.#pen.createRadialGradient(width / 2, height / 2, radius * 0.55, width / 2, height / 2, radius * 0.97);
    dusk.addColorStop(0, `${NIGHT}00`);
    dusk.addColorStop(1, pain > 0 ? `rgb(${7 + 110 * pain} 10 20)` : NIGHT);
    this.#pen.fillStyle = dusk;
    this.#pen.fillRect(0, 0, width, height);
  }

  #drawSticks() {
    for (const stick of Object.values(this.#controls.sticks)) {
      if (!stick) continue;
      const { x, y } = tilt(stick);
      disc(this.#pen, '#ffffff1c', stick.from.x, stick.from.y, STICK_PIXELS + 14);
      disc(this.#pen, '#ffffff55', stick.from.x + x * STICK_PIXELS, stick.from.y + y * STICK_PIXELS, 24);
    }
  }
}
