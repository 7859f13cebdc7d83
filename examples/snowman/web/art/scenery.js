// The valley's floor, hills, trees and houses.

import { contains } from '../valley.js';
import { Brush, noise, SHADOW } from './brush.js';

/** @import { Camera } from '../camera.js' */
/** @import { Circle, Valley } from '../valley.js' */

export const PINE_HEIGHT = 4.9;
const NEEDLES = [['#2c7a69', '#1f5f58'], ['#27686b', '#1b4f59'], ['#35866b', '#256a5b']];
const LIGHTS = ['#ffd166', '#ff7b7b', '#8fe3ff'];

export function drawPine(/** @type {Brush} */ brush, /** @type {number} */ seed, lit = false) {
  const [light, dark] = NEEDLES[Math.floor(noise(seed) * NEEDLES.length)];
  brush.oval(SHADOW, 0.35, 0, 1.6, 0.5);
  brush.box('#654229', -0.22, -0.8, 0.44, 0.9, 0.12);
  for (let tier = 0; tier < 3; tier++) {
    brush.at({ x: 0, y: -0.6 - tier * 1.25 }, 1.55 - tier * 0.33, () => {
      brush.shape(light, 'M0 -1.7Q-.4 -.7 -1 -.1Q0 .3 1 -.1Q.4 -.7 0 -1.7');
      brush.shape(dark, 'M0 -1.7L.25 .08Q.7 .03 1 -.1Q.4 -.7 0 -1.7');
      brush.line('#8aa6d6', 0.07, 'M-.6 -.62Q-.3 -1 0 -1.72Q.3 -1 .58 -.64');
      brush.shape('#fff', 'M0 -1.72Q-.3 -1 -.62 -.6Q-.42 -.42 -.26 -.68Q0 -.38 .2 -.7Q.42 -.48 .6 -.62Q.3 -1 0 -1.72');
      brush.shape('#d3e1f8', 'M0 -1.72L.2 -.7Q.42 -.48 .6 -.62Q.3 -1 0 -1.72');
      if (lit) [-0.6, -0.2, 0.2, 0.6].forEach((x, i) => brush.oval(LIGHTS[(i + tier) % 3], x, -0.08 - x * x * 0.3, 0.07));
    });
  }
}

/** The origin is the middle of the front wall's foot. */
export function drawHouse(/** @type {Brush} */ brush, /** @type {number} */ width, /** @type {number} */ depth, /** @type {number} */ seconds) {
  const half = width / 2;
  const eave = half + 0.3;
  const back = depth - 1.5;
  brush.box(SHADOW, -half + 0.2, -depth + 0.4, width + 0.6, depth, 0.5);
  brush.shape('#a5683f', `M${-half} 0V-1.9L0 -3.3L${half} -1.9V0`);
  for (let y = -0.4; y > -2.1; y -= 0.4) brush.line('#84502f', 0.06, `M${-half} ${y}H${half}`);
  brush.box('#5a3521', -0.42, -1.45, 0.84, 1.45, 0.1);
  brush.ring('#3d9b6d', 0.12, 0, -1, 0.2, 0.2);
  brush.oval('#ffd980', 0, -2.25, 0.24);
  for (const x of [-half * 0.6, half * 0.6]) {
    brush.glow('#ffc85a70', x, 0.4, 1.2, 0.6);
    brush.box('#5a3521', x - 0.45, -1.45, 0.9, 0.85, 0.08);
    brush.box('#ffd980', x - 0.36, -1.36, 0.72, 0.67);
    brush.line('#5a3521', 0.06, `M${x} -1.4v.75M${x - 0.38} -1.02h.76`);
  }
  const slope = (/** @type {number} */ x) => `M0 -3.45L${x} -1.85v${-back}L0 ${-3.45 - back}Z`;
  brush.line('#6d4027', 0.3, `M${-eave} -1.65L0 -3.2L${eave} -1.65`);
  brush.line('#9db5df', 0.4, slope(eave) + slope(-eave));
  for (const [x, color] of /** @type {const} */ ([[eave, '#d3e1f8'], [-eave, '#fff']])) {
    brush.shape(color, slope(x));
    brush.line(color, 0.3, slope(x));
    for (let y = 0.7; y < back; y += 0.8) brush.line('#9db5df55', 0.07, `M${x * (0.3 + noise(y) * 0.2)} ${-2.8 - y}q${x * 0.15} .45 ${x * 0.35} .55`);
  }
  brush.at({ x: half * 0.5, y: -2.7 - back / 2 }, 1, () => {
    brush.box('#a9524a', -0.3, -1, 0.6, 1.05, 0.06);
    brush.box('#fff', -0.38, -1.15, 0.76, 0.28, 0.14);
    for (let puff = 0; puff < 4; puff++) {
      const age = (seconds / 4 + puff / 4) % 1;
      brush.oval(`rgb(150 166 200 / ${0.5 * (1 - age)})`, age * age * 1.1, -1.3 - age * 2, 0.16 + age * 0.4);
    }
  });
}

export function drawFire(/** @type {Brush} */ brush, /** @type {number} */ seconds) {
  const lick = Math.sin(seconds * 9) * 0.12 + Math.sin(seconds * 14) * 0.07;
  brush.glow('#ffb04d88', 0, 0, 2.6 + lick, 1.7 + lick);
  for (let i = 0; i < 9; i++) brush.oval('#7d88a3', Math.cos(i * 0.7) * 0.8, Math.sin(i * 0.7) * 0.45, 0.2, 0.15);
  brush.line('#654229', 0.2, 'M-.5 .15L.5 -.15M-.5 -.15L.5 .15');
  const flame = `M0 0C-.8 -.1 -.35 -.8 ${lick} ${lick - 1.35}C.3 -.8 .8 -.1 0 0`;
  brush.shape('#ff7a2f', flame);
  brush.at({ x: 0, y: 0 }, 0.6, () => brush.shape('#ffe07a', flame));
}

function drawPond(/** @type {Brush} */ brush, /** @type {number} */ slant) {
  brush.context.scale(1, slant);
  const shore = 'M-1 0C-1.1 -.7 -.5 -.85 -.1 -.95C.6 -1.1 .85 -.6 1 -.1C1.2 .6 .6 .9 .1 .95C-.5 1.05 -.9 .6 -1 0';
  brush.line('#fff', 0.22, shore);
  brush.shape('#a3bae6', shore);
  brush.at({ x: 0, y: 0.06 }, 0.95, () => brush.shape('#bfe6f6', shore));
  brush.at({ x: 0.02, y: 0.08 }, -0.74, () => brush.shape('#5ba3d9', shore));
  brush.shape('#d9f3fc', 'M-.45 -.2l.25 -.22l.25 .15l-.15 .25ZM.2 .2l.25 -.12l.1 .25l-.25 .12ZM-.35 .3l.2 -.03l0 .18Z');
  brush.line('#8cc8ee', 0.04, 'M.2 -.35h.3M-.1 .12h.15M-.05 .6h.25');
}

/** Draws everything that neither moves nor can stand in front of a snowman. */
export function drawGround(/** @type {Brush} */ brush, /** @type {Valley} */ valley, /** @type {Camera} */ camera) {
  const { width, height } = brush;
  const { scaleX, scaleY, unit } = camera;
  brush.box('#edf3fd', 0, 0, width, height);
  for (let i = 0; i < 260; i++) {
    brush.at({ x: noise(i) * width, y: noise(i + 0.5) * height }, unit, () => {
      if (i < 50) brush.glow(i % 2 ? '#c3d5f455' : '#ffffffcc', 0, 0, 5, 2.4);
      else if (i < 95) brush.line('#d3e0f6', 0.09, 'M-.7 0q.5 -.35 1 -.08q.3 .12 .6 .05');
      else if (i < 115) brush.line('#a3b1c4', 0.05, 'M0 0v-.4M0 0l-.2 -.3M0 0l.22 -.28');
      else brush.oval(i % 2 ? '#fff' : '#cddcf5', 0, 0, 0.07);
    });
  }
  for (const pond of valley.shapes.filter(({ kind }) => kind === 'pond')) {
    const circle = /** @type {Circle} */ (pond);
    brush.at(camera.toScreen(circle), circle.radius * scaleX, () => drawPond(brush, scaleY / scaleX));
  }

  const hills = valley.shapes.filter(({ kind }) => kind === 'hill');
  for (const [color, drop, swell] of /** @type {const} */ ([['#d5e2f8', 0.45, 0.2], ['#a3bae6', 0, 0], ['#fafcff', -0.5, 0], ['#c9d9f4', -0.6, -0.45]])) {
    for (const hill of hills) {
      if ('radius' in hill) {
        const { x, y } = camera.toScreen(hill);
        brush.oval(color, x, y + drop * unit, (hill.radius + swell) * scaleX, (hill.radius + swell) * scaleY);
      } else {
        const box = camera.rectangle({ left: hill.left - swell, top: hill.top - swell, right: hill.right + swell, bottom: hill.bottom + swell });
        brush.box(color, box.x, box.y + drop * unit, box.width, box.height);
      }
    }
  }

  const onHill = (/** @type {number} */ x, /** @type {number} */ y) => hills.some((hill) => contains(hill, camera.toGround({ x, y })));
  let seed = 0;
  for (let row = 0; row < height + 4 * unit; row += 1.25 * unit) {
    for (let column = -unit; column < width + unit; column += 2.3 * unit) {
      const x = column + noise(++seed) * 2 * unit;
      const y = row + noise(++seed) * unit;
      const scale = unit * (0.55 + noise(++seed) * 0.4);
      const clearOfValley = onHill(x - scale, y + unit) && onHill(x + scale, y + unit) && onHill(x, y - (PINE_HEIGHT - 1.2) * scale);
      if (clearOfValley && noise(++seed) < 0.8) brush.at({ x, y }, scale, () => drawPine(brush, seed));
    }
  }

  brush.at({ x: width / 2, y: height / 2 }, width / 2, () => {
    const dusk = brush.context.createRadialGradient(0, 0, 0.72, 0, 0, 1.5);
    dusk.addColorStop(0, '#1d2f6b00');
    dusk.addColorStop(1, '#1d2f6baa');
    brush.context.scale(1, height / width);
    brush.box(dusk, -1, -1, 2, 2);
  });
}

/** A lit pine, drawn once, to be copied in every frame. Its foot is at (2.5, 6) units. */
export function pineSprite(/** @type {number} */ unit) {
  const brush = new Brush(document.createElement('canvas'));
  brush.reset(5 * unit, 7 * unit);
  brush.at({ x: 2.5 * unit, y: 6 * unit }, unit, () => drawPine(brush, 1, true));
  return brush.canvas;
}
