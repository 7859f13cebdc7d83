// Draws a match, and says what is under the pointer.

import { COLORS } from './art/brush.js';
import { Effects, snowball, splash } from './art/effects.js';
import { drawFlag } from './art/figures.js';
import { drawFire, drawGround, drawHouse, pineSprite } from './art/scenery.js';
import { Camera } from './camera.js';
import { byId, element, setText } from './dom.js';
import { Figure, FLIGHT_MILLIS } from './figure.js';
import { distance, towards } from './valley.js';

/** @import { Brush } from './art/brush.js' */
/** @import { Match } from './match.js' */
/** @import { Message } from './messages.js' */
/** @import { Pilot } from './pilot.js' */
/** @import { Point, Valley } from './valley.js' */

export class View {
  /** @type {Map<number, Figure>} */
  #figures = new Map();
  #prints = new Effects();
  #effects = new Effects();
  #prizeSpot = element('div', 'spot prize', element('span', ''));
  #homeSpot = element('div', 'spot home', element('span', ''));
  #drawnAt = performance.now();

  /**
   * @param {Brush} ground
   * @param {Brush} brush
   * @param {Valley} valley
   * @param {Match} match
   */
  constructor(ground, brush, valley, match) {
    this.ground = ground;
    this.brush = brush;
    this.valley = valley;
    this.match = match;
    this.camera = this.fit();
    this.pine = pineSprite(Math.max(this.camera.unit, 40));
    byId('tags').replaceChildren(this.#prizeSpot, this.#homeSpot);
  }

  /**
   * Call it when the canvases have a new size.
   * @returns {Camera}
   */
  fit() {
    this.camera = new Camera(this.valley.bounds, this.ground.width, this.ground.height, this.match.myId % 2 === 0);
    drawGround(this.ground, this.valley, this.camera);
    return this.camera;
  }

  /** What a press means. Fingers are blunt, so enemies and the place to be attract it. */
  orderAt(/** @type {Point} */ pixel) {
    const { camera } = this;
    const { me, ourFlag, theirFlag } = this.match;
    const spot = theirFlag?.carrier === me ? ourFlag?.home : theirFlag?.carrier ? undefined : theirFlag?.at;
    const gap = (/** @type {Point} */ at, /** @type {number} */ height) => {
      const { x, y } = camera.toScreen(at);
      return distance({ x, y: y - height * camera.unit }, pixel);
    };
    const choices = [...this.#figures.values()]
      .filter(({ snowman }) => snowman.team !== me?.team && snowman.health > 0)
      .map(({ snowman, at, scale }) => ({ gap: gap(at, 1.4 * scale) / scale, order: { target: snowman } }));
    const near = [...(spot ? [{ gap: Math.min(gap(spot, 0), gap(spot, 2)), order: { goal: spot } }] : []), ...choices]
      .filter((choice) => choice.gap < Math.max(30, 1.8 * camera.unit))
      .sort((a, b) => a.gap - b.gap);
    return near.length > 0 ? near[0].order : { goal: camera.toGround(pixel) };
  }

  /** Shows a message that the match has already taken in. */
  show(/** @type {Message} */ message, /** @type {number} */ now) {
    this.#syncFigures();
    const actor = this.#figures.get(message.id ?? 0);
    if (message.type === 'CHAT') actor?.say(message.text, now);
    if (message.type === 'RESPAWN') this.#effects.add(now, 600, splash(message.at, 1, 2));
    if (message.type === 'ENDGAME') {
      const home = this.match.flags.find(({ team }) => team === message.winner)?.home;
      const confetti = [COLORS[message.winner].main, '#ffc53d', '#5fdc8b'];
      for (let i = 0; home && i < 5; i++) this.#effects.add(now + i * 350, 1200, splash(home, 3, 4 + (i % 3), confetti));
    }
    const target = message.type === 'ATTACKED' && this.#figures.get(message.targetId);
    if (actor && target) {
      const end = message.damage > 0 ? target.snowman.positionAt(now) : towards(actor.at, target.at, distance(actor.at, target.at) * 0.7);
      const height = message.damage > 0 ? 1.5 : 0;
      actor.throwAt(end, this.camera, now);
      this.#effects.add(now, FLIGHT_MILLIS, snowball(actor.at, end, height));
      this.#effects.add(now + FLIGHT_MILLIS, 450, splash(end, height, target.snowman.health > 0 ? 1.2 : 2.5));
      const { health } = target.snowman;
      if (message.damage > 0) setTimeout(() => Object.assign(target, { health, landedAt: performance.now() }), FLIGHT_MILLIS);
    }
  }

  draw(/** @type {Pilot} */ pilot, /** @type {number} */ now) {
    const { brush, camera } = this;
    this.#syncFigures();
    this.#figures.forEach((figure) => figure.update(camera, this.#prints, now, Math.max(0, now - this.#drawnAt)));
    this.#drawnAt = now;
    this.#prints.draw(brush, camera, now);
    this.#drawMarks(pilot, now);
    for (const { foot, draw } of this.#standing(now).sort((a, b) => a.foot.y - b.foot.y)) brush.at(foot, camera.unit, draw);
    this.#effects.draw(brush, camera, now);
    this.#placeSpots();
  }

  #syncFigures() {
    for (const [id, snowman] of this.match.snowmen) {
      if (this.#figures.has(id)) continue;
      const figure = new Figure(snowman, id === this.match.myId);
      this.#figures.set(id, figure);
      byId('tags').append(figure.tag);
    }
    for (const [id, figure] of this.#figures) {
      if (this.match.snowmen.has(id)) continue;
      figure.tag.remove();
      this.#figures.delete(id);
    }
  }

  /** Everything that may hide something behind it. */
  #standing(/** @type {number} */ now) {
    const { brush, camera } = this;
    const seconds = now / 1000;
    /** @type {{ foot: Point, draw: () => void }[]} */
    const things = [];
    const add = (/** @type {Point} */ at, /** @type {() => void} */ draw) => things.push({ foot: camera.toScreen(at), draw });
    for (const shape of this.valley.shapes) {
      if (shape.kind === 'house' && 'left' in shape) {
        const { x, y, width, height } = camera.rectangle(shape);
        things.push({ foot: { x: x + width / 2, y: y + height }, draw: () => drawHouse(brush, width / camera.unit, height / camera.unit, seconds) });
      } else if (shape.kind === 'tree' && 'radius' in shape) {
        add(shape, () => this.#drawTree(shape, shape.radius * 0.95));
      } else if (shape.kind === 'fire' && 'radius' in shape) {
        add(shape, () => drawFire(brush, seconds));
      }
    }
    for (const flag of this.match.flags) if (!flag.carrier) add(flag.at, () => drawFlag(brush, flag.team, seconds + flag.id));
    for (const figure of this.#figures.values()) {
      const carried = this.match.flags.find(({ carrier }) => carrier === figure.snowman);
      add(figure.at, () => figure.draw(brush, carried, figure.snowman.team === this.match.winner, now));
    }
    return things;
  }

  /** A tree lets a snowman behind it show through. */
  #drawTree(/** @type {Point} */ at, /** @type {number} */ size) {
    const { brush, camera } = this;
    const { x, y } = camera.toScreen(at);
    const crown = { x, y: y - 2.8 * size * camera.unit };
    const gaps = [...this.#figures.values()].map((figure) => distance(camera.toScreen(figure.at), crown) / camera.unit);
    brush.context.globalAlpha = Math.max(0.45, Math.min(1, Math.min(...gaps) - size));
    brush.context.drawImage(this.pine, -2.5 * size, -5.8 * size, 5 * size, 7 * size);
  }

  /** Rings on the ground: the bases, our snowman, and its order. */
  #drawMarks(/** @type {Pilot} */ { goal, target }, /** @type {number} */ now) {
    const { brush, camera } = this;
    /** @type {(at: Point, radius: number, color: string, fill?: string) => void} */
    const ring = (at, radius, color, fill) => {
      const { x, y } = camera.toScreen(at);
      if (fill) brush.oval(fill, x, y, radius * camera.scaleX, radius * camera.scaleY * 0.8);
      brush.ring(color, Math.max(2, camera.unit / 9), x, y, radius * camera.scaleX, radius * camera.scaleY * 0.8);
    };
    for (const { home, team } of this.match.flags) {
      ring(home, 2, COLORS[team].glow, COLORS[team].glow);
      ring(home, 1.1, COLORS[team].main, '#ffffff99');
    }
    const me = this.#figures.get(this.match.myId);
    const enemy = target && this.#figures.get(target.id);
    const pulse = Math.sin(now / 150) * 0.08;
    if (me) ring(me.at, 1.15 * me.scale, '#f5b62e', '#ffd16644');
    if (me && goal && distance(me.at, goal) > 1) ring(goal, 0.55 + pulse, '#f5b62e');
    if (enemy) ring(enemy.at, 1.3 * enemy.scale + pulse, '#ff5c33');
  }

  #placeSpots() {
    const { me, ourFlag, theirFlag } = this.match;
    if (!ourFlag || !theirFlag) return;
    /** @type {(spot: HTMLElement, at: Point, text: string) => void} */
    const place = (spot, at, text) => {
      const { x, y } = this.camera.toScreen(at);
      spot.style.translate = `${x}px ${y}px`;
      setText(spot.children[0], text);
    };
    place(this.#prizeSpot, theirFlag.at, theirFlag.carrier ? '' : 'Grab this!');
    place(this.#homeSpot, ourFlag.home, theirFlag.carrier === me ? 'Bring it here!' : '');
  }
}
