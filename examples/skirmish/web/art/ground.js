import { PILLAR_RADIUS, PILLARS, SIZE } from '../rules.js';
import { TEAM_COLORS } from './figures.js';
import { disc } from './shapes.js';

/** @import { Pen } from '../types.js' */

const TILE = 2;
const SHADES = ['#1b2340', '#1d2645', '#19203b', '#1f2949', '#1b2340', '#1a2840', '#1c2442'];

/** Draws the tiles that lie within a distance of a place, the teams' ends and the pillars. */
export function drawGround(/** @type {Pen} */ pen, /** @type {{ x: number, y: number }} */ center, /** @type {number} */ distance) {
  pen.fillStyle = '#4a5a94';
  pen.fillRect(-0.4, -0.4, SIZE + 0.8, SIZE + 0.8);
  pen.fillStyle = '#131931';
  pen.fillRect(0, 0, SIZE, SIZE);
  for (let x = 0; x < SIZE; x += TILE) {
    for (let y = 0; y < SIZE; y += TILE) {
      if (Math.hypot(x - center.x, y - center.y) > distance + 2 * TILE) continue;
      pen.fillStyle = SHADES[((x * x * 7 + y * y * 13 + x * y * 5 + x) % 97) % SHADES.length];
      pen.fillRect(x + 0.04, y + 0.04, TILE - 0.08, TILE - 0.08);
    }
  }
  for (const [x, color] of /** @type {const} */ ([[16, TEAM_COLORS[1]], [SIZE - 16, TEAM_COLORS[2]]])) {
    disc(pen, `${color}12`, x, SIZE / 2, 4.6);
    pen.strokeStyle = `${color}55`;
    pen.lineWidth = 0.1;
    pen.stroke();
  }
  for (const { x, y } of PILLARS) {
    disc(pen, '#00000055', x + 0.25, y + 0.45, PILLAR_RADIUS + 0.1);
    disc(pen, '#323d69', x, y, PILLAR_RADIUS);
    disc(pen, '#54649f', x, y - 0.2, PILLAR_RADIUS - 0.2);
    disc(pen, '#46548a', x, y - 0.2, PILLAR_RADIUS - 0.55);
    disc(pen, '#8fa3e8', x, y - 0.2, 0.22);
  }
}
