// A room from above. As on a screen, x grows to the right and y downwards.

import { byId, shorten } from './dom.js';

/** @import { EntityView } from '../rooms.js' */

const COLORS = ['#3b7be0', '#d9730d', '#1f9d68', '#a455cf', '#d6456f', '#1499a8'];
const MAX_DOTS = 2000;
const MAX_LABELS = 30;
const MARGIN_PIXELS = 28;

/** The area only grows while the room is the same, so that the picture holds still as entities move. */
let area = { roomId: 0, left: 0, right: 0, top: 0, bottom: 0 };

/** @param {number} kindIndex */
export const colorOf = (kindIndex) => COLORS[kindIndex % COLORS.length];

/** @type {(views: EntityView<any>[], roomId: number) => void} */
export function drawPlot(views, roomId) {
  const dots = views
    .flatMap((view, i) => [...view].map((entity) => ({ x: entity.x, y: entity.y, name: entity.name, color: colorOf(i), mine: view.isMine(entity) })))
    .filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y))
    .sort((a, b) => Number(b.mine) - Number(a.mine))
    .slice(0, MAX_DOTS);
  if (area.roomId !== roomId) area = { roomId, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { x, y } of dots) {
    area = { roomId, left: Math.min(area.left, x), right: Math.max(area.right, x), top: Math.min(area.top, y), bottom: Math.max(area.bottom, y) };
  }

  /** @type {HTMLCanvasElement} */
  const canvas = byId('plot');
  const { left, right, top, bottom } = area;
  canvas.hidden = left > right;
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '12px system-ui';
  pen.fillStyle = '#7b8696';
  pen.fillText(`x from ${left.toFixed(1)} to ${right.toFixed(1)} →   y from ${top.toFixed(1)} to ${bottom.toFixed(1)} ↓   ◎ mine`, 8, height - 8);
  pen.textAlign = 'center';
  const scale = Math.min((width - 2 * MARGIN_PIXELS) / Math.max(1, right - left), (height - 2 * MARGIN_PIXELS) / Math.max(1, bottom - top));
  let labels = 0;
  for (const { x, y, name, color, mine } of dots) {
    const [across, down] = [width / 2 + (x - (left + right) / 2) * scale, height / 2 + (y - (top + bottom) / 2) * scale];
    /** @param {number} radius */
    const circle = (radius) => new Path2D(`M ${across - radius} ${down} a ${radius} ${radius} 0 1 0 0 -0.01`);
    pen.fillStyle = pen.strokeStyle = color;
    pen.fill(circle(4));
    if (mine) pen.stroke(circle(8));
    if (typeof name === 'string' && labels++ < MAX_LABELS) pen.fillText(shorten(name, 32), across, down - 12, 120);
  }
}
