// Drawing shorthand. Art is drawn in map units around its own foot, so up is negative.

/** @import { Point } from '../valley.js' */
/** @typedef {string | CanvasGradient} Paint */

export const COLORS = {
  red: { main: '#e5484d', dark: '#a92b3a', glow: '#e5484d2e' },
  blue: { main: '#3583f0', dark: '#1f4fa8', glow: '#3583f02e' },
};
export const SHADOW = '#3a57a033';

/** The same number from 0 to 1 for the same seed, so that scenery stays put. */
export function noise(/** @type {number} */ seed) {
  const wave = Math.sin(seed * 127.1 + 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

export class Brush {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.width = 0;
    this.height = 0;
  }

  /** Clears the canvas, and sizes it in CSS pixels. */
  reset(width = this.canvas.clientWidth, height = this.canvas.clientHeight) {
    const density = Math.min(devicePixelRatio, 2);
    this.width = width;
    this.height = height;
    this.canvas.width = Math.ceil(width * density);
    this.canvas.height = Math.ceil(height * density);
    this.context.scale(density, density);
    this.context.lineCap = this.context.lineJoin = 'round';
  }

  clear() {
    this.context.clearRect(0, 0, this.width, this.height);
  }

  /** @type {(origin: Point, scale: number, draw: () => void) => void} */
  at(origin, scale, draw) {
    this.context.save();
    this.context.translate(origin.x, origin.y);
    this.context.scale(scale, scale);
    draw();
    this.context.restore();
  }

  /** @type {(paint: Paint, x: number, y: number, radiusX: number, radiusY?: number) => void} */
  oval(paint, x, y, radiusX, radiusY = radiusX) {
    this.context.fillStyle = paint;
    this.context.beginPath();
    this.context.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
    this.context.fill();
  }

  /** @type {(paint: Paint, x: number, y: number, width: number, height: number, corner?: number) => void} */
  box(paint, x, y, width, height, corner = 0) {
    this.context.fillStyle = paint;
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, corner);
    this.context.fill();
  }

  /** @type {(paint: Paint, svgPath: string) => void} */
  shape(paint, svgPath) {
    this.context.fillStyle = paint;
    this.context.fill(new Path2D(svgPath));
  }

  /** @type {(paint: Paint, width: number, svgPath: string) => void} */
  line(paint, width, svgPath) {
    this.context.strokeStyle = paint;
    this.context.lineWidth = width;
    this.context.stroke(new Path2D(svgPath));
  }

  /** @type {(paint: Paint, width: number, x: number, y: number, radiusX: number, radiusY: number) => void} */
  ring(paint, width, x, y, radiusX, radiusY) {
    this.context.strokeStyle = paint;
    this.context.lineWidth = width;
    this.context.beginPath();
    this.context.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
    this.context.stroke();
  }

  /** @type {(color: string, x: number, y: number, radiusX: number, radiusY: number) => void} */
  glow(color, x, y, radiusX, radiusY) {
    this.at({ x, y }, radiusX, () => {
      const fade = this.context.createRadialGradient(0, 0, 0, 0, 0, 1);
      fade.addColorStop(0, color);
      fade.addColorStop(1, `${color.slice(0, 7)}00`);
      this.context.scale(1, radiusY / radiusX);
      this.oval(fade, 0, 0, 1);
    });
  }

  /** @type {(x: number, y: number, radius: number) => void} */
  snowball(x, y, radius) {
    this.oval('#7f9bcf', x, y, radius + 0.04);
    this.oval('#cbdcf6', x, y, radius);
    this.oval('#fff', x - radius * 0.1, y - radius * 0.13, radius * 0.83);
  }
}
