// The picture behind the login form.

import { noise } from './brush.js';
import { drawFlag, drawSnowman } from './figures.js';
import { drawHouse, drawPine } from './scenery.js';

/** @import { Brush } from './brush.js' */

const unitOf = (/** @type {Brush} */ { width, height }) => Math.min(width / 10, height / 13);

export function drawNight(/** @type {Brush} */ brush) {
  const { width, height } = brush;
  const unit = unitOf(brush);
  const sky = brush.context.createLinearGradient(0, 0, 0, height * 0.7);
  ['#101c3f', '#27427c', '#8b86c2'].forEach((color, i) => sky.addColorStop(i / 2, color));
  brush.box(sky, 0, 0, width, height);
  for (let i = 0; i < 90; i++) brush.oval('#ffffffaa', noise(i) * width, noise(i + 0.5) * height * 0.55, 0.4 + noise(i + 0.7));
  brush.at({ x: width * 0.86, y: height * (width > height ? 0.2 : 0.45) }, unit, () => {
    brush.glow('#fff3cf55', 0, 0, 2.6, 2.6);
    brush.oval('#fff3cf', 0, 0, 0.7);
  });
  for (const [layer, color] of ['#7f94cc', '#b3c6ec', '#e9f0fd'].entries()) {
    const ridge = (/** @type {number} */ x) => height * (0.63 + layer * 0.075) + Math.sin(x / unit / 3.5 + layer * 2.2) * unit * (0.6 - layer * 0.2);
    const outline = Array.from({ length: 61 }, (_, i) => `L${(width * i) / 60} ${ridge((width * i) / 60)}`);
    brush.shape(color, `M0 ${height}${outline.join('')}V${height}`);
    for (let x = 0; x < width; x += unit * (0.5 + layer * 0.6)) {
      const clearing = Math.abs(x - width / 2) < layer * 3.2 * unit;
      const scale = unit * (0.15 + layer * layer * 0.1) * (0.8 + noise(x) * 0.6);
      if (!clearing && noise(x + layer) < 0.75) brush.at({ x, y: ridge(x) + unit * 0.3 }, scale, () => drawPine(brush, x, layer === 2));
    }
    if (layer === 1) brush.at({ x: width / 2, y: ridge(width / 2) + unit * 0.6 }, unit * 0.33, () => drawHouse(brush, 4.6, 1.8, 0));
  }
}

/** Two snowmen take turns. */
export function drawDuel(/** @type {Brush} */ brush, /** @type {number} */ seconds) {
  const turn = (seconds / 1.6) % 2;
  const thrower = turn < 1 ? -1 : 1;
  const flight = (turn % 1) / 0.6;
  brush.at({ x: brush.width / 2, y: brush.height * 0.92 }, unitOf(brush), () => {
    for (const [side, team] of /** @type {const} */ ([[-1, 'red'], [1, 'blue']])) {
      const swing = side === thrower ? Math.max(0, 1 - flight * 3) : 0;
      const ouch = side !== thrower && flight > 1 ? Math.max(0, 1 - (flight - 1) * 2) : 0;
      brush.at({ x: side * Math.min(5.4, brush.width / unitOf(brush) / 2 - 0.4), y: -0.6 }, 0.8, () => {
        brush.context.scale(-side, 1);
        drawFlag(brush, team, seconds + side);
      });
      brush.at({ x: side * 2.6, y: 0 }, 1, () => drawSnowman(brush, { team, isRobot: false, facing: -side, stride: 0, swing, ouch, seconds: seconds + side + 1 }));
    }
    if (flight < 1) brush.snowball(thrower * (1.5 - 3.6 * flight), -1.8 - Math.sin(flight * Math.PI) * 1.2, 0.22);
  });
}
