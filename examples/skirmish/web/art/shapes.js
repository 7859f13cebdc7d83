/** @import { Pen } from '../types.js' */

/** Fills a circle, or with two radii an ellipse. @type {(pen: Pen, color: string | CanvasGradient, x: number, y: number, radius: number, radiusY?: number) => void} */
export const disc = (pen, color, x, y, radius, radiusY = radius) => {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, radius, radiusY, 0, 0, 2 * Math.PI);
  pen.fill();
};

/** Fills the outline through x, y, x, y and so on. @type {(pen: Pen, color: string, ...corners: number[]) => void} */
export const polygon = (pen, color, ...corners) => {
  pen.fillStyle = color;
  pen.beginPath();
  for (let i = 0; i < corners.length; i += 2) pen.lineTo(corners[i], corners[i + 1]);
  pen.fill();
};

/** Draws a soft light around the origin, in a colour of the form #rrggbb. @type {(pen: Pen, color: string, radius: number) => void} */
export const glow = (pen, color, radius) => {
  const light = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0, `${color}55`);
  light.addColorStop(1, `${color}00`);
  disc(pen, light, 0, 0, radius);
};
