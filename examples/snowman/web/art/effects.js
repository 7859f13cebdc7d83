// Things that come and go: snowballs, splashes, footprints and the weather.

import { noise, SHADOW } from './brush.js';

/** @import { Brush } from './brush.js' */
/** @import { Camera } from '../camera.js' */
/** @import { Point } from '../valley.js' */
/** @typedef {(brush: Brush, camera: Camera, age: number) => void} Effect Its age runs from 0 to 1. */

export class Effects {
  /** @type {{ start: number, millis: number, effect: Effect }[]} */
  #running = [];

  add(/** @type {number} */ start, /** @type {number} */ millis, /** @type {Effect} */ effect) {
    // Pruned here, since a hidden page hears messages but draws nothing.
    this.#running = this.#running.filter((old) => old.start + old.millis > performance.now());
    this.#running.push({ start, millis, effect });
  }

  draw(/** @type {Brush} */ brush, /** @type {Camera} */ camera, /** @type {number} */ now) {
    for (const { start, millis, effect } of this.#running) {
      if (now >= start && now < start + millis) effect(brush, camera, (now - start) / millis);
    }
  }
}

/** @type {(from: Point, to: Point, endHeight: number) => Effect} */
export const snowball = (from, to, endHeight) => (brush, camera, age) => {
  for (let ghost = 4; ghost >= 0; ghost--) {
    const part = Math.max(0, age - ghost * 0.035);
    const y = -1.7 * (1 - part) - endHeight * part - Math.sin(part * Math.PI) * 1.5;
    brush.at(camera.toScreen({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part }), camera.unit, () => {
      if (ghost > 0) return brush.oval('#9db5df77', 0, y, 0.28 - ghost * 0.05);
      brush.oval(SHADOW, 0, 0, 0.32, 0.14);
      brush.snowball(0, y, 0.3);
    });
  }
};

/** @type {(at: Point, height: number, size: number, colors?: string[]) => Effect} */
export const splash = (at, height, size, colors) => (brush, camera, age) => {
  brush.at(camera.toScreen(at), camera.unit, () => {
    for (let i = 0; i < 10 * size; i++) {
      const reach = size * (0.6 + noise(i)) * Math.sqrt(age);
      const [x, y] = [Math.cos(i * 2.4) * reach, Math.sin(i * 2.4) * reach * 0.8 - height + age * age];
      if (colors) brush.oval(colors[i % colors.length], x, y, 0.25 * (1 - age));
      else brush.snowball(x, y, 0.2 * (1 - age));
    }
  });
};

/** @type {(at: Point) => Effect} */
export const footprint = (at) => (brush, camera, age) => {
  const { x, y } = camera.toScreen(at);
  brush.oval(`rgb(150 175 225 / ${0.35 * (1 - age)})`, x, y, 0.36 * camera.unit, 0.17 * camera.unit);
};

export function drawSnowfall(/** @type {Brush} */ brush, /** @type {number} */ seconds) {
  const { width, height } = brush;
  for (let i = 0; i < Math.min(120, (width * height) / 9000); i++) {
    const nearness = 0.4 + noise(i + 0.3);
    const x = (noise(i) * width + seconds * 10 * nearness + Math.sin(seconds + i) * 12) % width;
    brush.oval('#ffffffd9', x, (noise(i + 0.6) * height + seconds * 34 * nearness) % height, 1.9 * nearness);
  }
}
