import { footprint } from './art/effects.js';
import { drawFlag, drawHeap, drawSnowman, SNOWMAN_HEIGHT } from './art/figures.js';
import { element, setText } from './dom.js';
import { distance, towards } from './valley.js';

/** @import { Brush } from './art/brush.js' */
/** @import { Effects } from './art/effects.js' */
/** @import { Camera } from './camera.js' */
/** @import { Flag, Snowman } from './match.js' */
/** @import { Point } from './valley.js' */

/** The server settles a throw at once. The page shows the hit when the snowball lands. */
export const FLIGHT_MILLIS = 380;

const MOST_BUBBLE_CHARACTERS = 200;

/** How a snowman looks. It eases towards what the match says, which hides corrections. */
export class Figure {
  scale = 1;
  health = 100;
  landedAt = -Infinity;
  #heading = 0;
  #facing = 1;
  #stride = 0;
  #threwAt = -Infinity;
  #quietAt = 0;
  #bubble = element('bdi', 'bubble');
  #healthBar = element('div', 'health');

  constructor(/** @type {Snowman} */ snowman, /** @type {boolean} */ isMe) {
    this.snowman = snowman;
    this.at = snowman.positionAt(performance.now());
    this.lastPrint = this.at;
    const name = element('bdi', 'name', snowman.name);
    this.tag = element('div', `tag ${snowman.team} ${isMe ? 'me' : ''}`, element('div', '', this.#bubble, name, this.#healthBar));
  }

  say(/** @type {string} */ text, /** @type {number} */ now) {
    // Only other clients than this page can say more, and the chat has all of it.
    this.#bubble.textContent = text.length > MOST_BUBBLE_CHARACTERS ? `${[...text].slice(0, MOST_BUBBLE_CHARACTERS).join('')}…` : text;
    this.#quietAt = now + 5000;
  }

  throwAt(/** @type {Point} */ target, /** @type {Camera} */ camera, /** @type {number} */ now) {
    this.#threwAt = now;
    this.#turnTo(target, camera);
  }

  /** @type {(camera: Camera, prints: Effects, now: number, millis: number) => void} */
  update(camera, prints, now, millis) {
    const truth = this.snowman.positionAt(now);
    const ease = 1 - Math.exp(-millis / 70);
    const walking = this.snowman.isWalking(now);
    if (this.#heading === 0) this.#turnTo({ x: 16, y: 32 }, camera);
    if (walking) this.#turnTo(truth, camera);
    if (this.health <= 0 && this.snowman.health > 0) this.at = truth;
    if (now - this.snowman.hitAt > FLIGHT_MILLIS) this.health = this.snowman.health;
    this.at = towards(this.at, truth, distance(this.at, truth) * ease);
    this.scale += (1 + (100 - this.health) / 170 - this.scale) * ease;
    this.#facing += (this.#heading - this.#facing) * ease;
    this.#stride = walking ? this.#stride + millis / 115 / this.snowman.size : 0;
    if (walking && distance(this.at, this.lastPrint) > 0.85) prints.add(now, 7000, footprint((this.lastPrint = this.at)));

    const { x, y } = camera.toScreen(this.at);
    this.tag.style.translate = `${x}px ${y - (this.health > 0 ? SNOWMAN_HEIGHT * this.scale : 1.6) * camera.unit}px`;
    this.#healthBar.style.setProperty('--health', `${this.health}%`);
    if (now > this.#quietAt) setText(this.#bubble, '');
  }

  /** @type {(brush: Brush, carried: Flag | undefined, cheering: boolean, now: number) => void} */
  draw(brush, carried, cheering, now) {
    const { team, isRobot, id } = this.snowman;
    const fading = (/** @type {number} */ since) => (now < since ? 0 : Math.max(0, 1 - (now - since) / 300));
    const stride = cheering ? now / 110 + id : this.#stride;
    const pose = { team, isRobot, facing: this.#facing, stride, swing: fading(this.#threwAt), ouch: fading(this.landedAt), seconds: now / 1000 + id * 0.7 };
    if (this.health <= 0) return drawHeap(brush, pose);
    brush.context.scale(this.scale, this.scale);
    if (carried) {
      brush.at({ x: -this.#heading * 1.05, y: -0.9 }, 0.75, () => {
        brush.context.scale(-this.#heading, 1);
        brush.context.rotate(0.15);
        drawFlag(brush, carried.team, now / 700);
      });
    }
    drawSnowman(brush, pose);
  }

  #turnTo(/** @type {Point} */ point, /** @type {Camera} */ camera) {
    this.#heading = Math.sign(camera.toScreen(point).x - camera.toScreen(this.at).x) || this.#heading || 1;
  }
}
