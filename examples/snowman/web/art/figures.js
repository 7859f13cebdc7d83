// Snowmen and flags.

import { COLORS, SHADOW } from './brush.js';

/** @import { Brush } from './brush.js' */
/** @import { Team } from '../messages.js' */
/**
 * @typedef {object} Pose
 * @property {Team} team
 * @property {boolean} isRobot
 * @property {number} facing 1 for right, -1 for left, or in between while turning
 * @property {number} stride The phase of its waddle; 0 at rest.
 * @property {number} swing From 1 down to 0 after a throw.
 * @property {number} ouch From 1 down to 0 after a hit.
 * @property {number} seconds
 */

export const SNOWMAN_HEIGHT = 3.15;
const COAL = '#27304a';
const TWIG = '#70492e';

export function drawSnowman(/** @type {Brush} */ brush, /** @type {Pose} */ pose) {
  const { facing, stride, swing, ouch, seconds } = pose;
  const { main, dark } = COLORS[pose.team];
  const side = facing < 0 ? -1 : 1;
  brush.oval(SHADOW, 0.15, 0, 0.95, 0.32);
  brush.at({ x: 0, y: -Math.abs(Math.sin(stride)) * 0.2 }, 1, () => {
    brush.context.rotate(Math.sin(stride) * 0.09 + side * (swing * 0.2 - ouch * 0.25));
    brush.context.scale(side * (1 + ouch * 0.12), 1 - ouch * 0.1 + Math.sin(seconds * 2.4) * 0.012);
    const wave = Math.sin(stride) * 0.15;
    const hand = -1.65 - wave - Math.sin(swing * Math.PI) * 0.7;
    brush.line(TWIG, 0.09, `M-.4 -1.3L-1.1 ${wave - 1.55}l-.2 -.2m.2 .2l-.25 .06M.4 -1.3L1.1 ${hand}l.15 -.24m-.15 .24l.27 .02`);
    brush.snowball(0, -0.62, 0.75);
    brush.snowball(0, -1.28, 0.55);
    for (const y of [-0.5, -0.82, -1.14]) brush.oval(COAL, Math.abs(facing) * 0.22, y, 0.065);
    brush.snowball(0, -1.98, 0.5);
    const flutter = Math.sin(seconds * 6) * (stride ? 0.12 : 0.04);
    brush.line(dark, 0.2, `M-.3 -1.52q-.25 .1 ${stride ? -0.6 : -0.25} ${(stride ? 0.2 : 0.5) + flutter}`);
    brush.line(main, 0.23, 'M-.4 -1.58q.4 .2 .8 0');
    brush.at({ x: Math.abs(facing) * 0.13, y: -1.98 }, 1, () => drawFace(brush, ouch > 0.1 || seconds % 4 < 0.12));
    brush.at({ x: 0, y: -2.28 }, 1, () => drawHat(brush, pose));
  });
}

function drawFace(/** @type {Brush} */ brush, /** @type {boolean} */ eyesShut) {
  for (const x of [-0.17, 0.17]) brush.oval(COAL, x, -0.06, 0.065, eyesShut ? 0.02 : 0.075);
  brush.oval('#ff8f9c66', -0.27, 0.12, 0.1, 0.07);
  brush.line(COAL, 0.04, 'M-.12 .21q.13 .11 .26 .02');
  brush.shape('#f88a2b', 'M0 -.02L.66 .1L0 .16Q-.08 .07 0 -.02');
}

/** Hats differ in shape too, for those who cannot tell the colours apart. */
function drawHat(/** @type {Brush} */ brush, /** @type {Pose} */ { team, isRobot, seconds }) {
  const { main, dark } = COLORS[team];
  brush.context.rotate(-0.1);
  if (isRobot) {
    brush.line('#56627f', 0.06, 'M0 -.4V-.72');
    brush.oval(seconds % 1 < 0.5 ? '#ffd166' : main, 0, -0.76, 0.11);
    brush.shape('#8d9ab8', team === 'red' ? 'M-.46 0C-.46 -.64 .46 -.64 .46 0' : 'M-.44 0L-.34 -.5H.34L.44 0');
    brush.line('#d5deef', 0.06, 'M-.22 -.2L-.17 -.36');
    brush.box(main, -0.5, -0.12, 1, 0.2, 0.06);
  } else if (team === 'red') {
    brush.shape(main, 'M-.46 0C-.46 -.75 .46 -.75 .46 0');
    brush.box(dark, -0.52, -0.12, 1.04, 0.22, 0.11);
    brush.snowball(0, -0.66, 0.15);
  } else {
    brush.box(dark, -0.35, -0.72, 0.7, 0.72, 0.08);
    brush.box('#8fc4ff', -0.35, -0.26, 0.7, 0.17);
    brush.box(dark, -0.6, -0.1, 1.2, 0.16, 0.08);
  }
}

/** What is left until it respawns. */
export function drawHeap(/** @type {Brush} */ brush, /** @type {Pose} */ pose) {
  brush.oval(SHADOW, 0.1, 0, 1.3, 0.4);
  brush.snowball(-0.65, -0.12, 0.33);
  brush.snowball(0.7, -0.1, 0.3);
  brush.snowball(0, -0.25, 0.52);
  brush.line(COAL, 0.05, 'M-.27 -.38l.14 .14m0 -.14l-.14 .14M.13 -.38l.14 .14m0 -.14l-.14 .14');
  brush.shape('#f88a2b', 'M0 -.2L.5 .12L-.06 -.04');
  brush.line(TWIG, 0.08, 'M-.8 -.3l-.35 -.45M.8 -.25l.45 -.25');
  brush.at({ x: -0.1, y: -0.62 }, 0.95, () => drawHat(brush, pose));
}

export function drawFlag(/** @type {Brush} */ brush, /** @type {Team} */ team, /** @type {number} */ seconds) {
  const { main, dark } = COLORS[team];
  const a = Math.sin(seconds * 4) * 0.25;
  const b = Math.cos(seconds * 4) * 0.14;
  const cloth = `M0 -3.3C.6 ${a - 3.4} 1.2 ${-a - 3.2} 1.9 ${b - 3.2}L1.5 ${b - 2.65}L1.9 ${b - 2.1}C1.2 ${-a - 2} .6 ${a - 2.2} 0 -2.1Z`;
  brush.shape(main, cloth);
  brush.line(dark, 0.06, cloth);
  brush.at({ x: 0.72, y: -2.7 + a * 0.15 }, 1, () => brush.line('#fff', 0.08, 'M0 -.3V.3M-.26 -.15L.26 .15M-.26 .15L.26 -.15'));
  brush.line(TWIG, 0.14, 'M0 0V-3.4');
  brush.oval('#ffc53d', 0, -3.5, 0.17);
}
