import { disc } from './shapes.js';

/** @import { Pen, Point } from '../types.js' */

/** What flares up and fades, and that only the page knows of. */
export class Effects {
  /** @type {{ born: number, millis: number, draw: (pen: Pen, age: number) => void }[]} The age runs from 0 to 1. */
  #running = [];

  /** @type {(from: Point, aim: number, distance: number, color: string) => void} */
  tracer = ({ x, y }, aim, distance, color) => {
    const along = (/** @type {number} */ length) => ({ x: x + Math.cos(aim) * length, y: y + Math.sin(aim) * length });
    const muzzle = Math.min(1.15, distance);
    const end = along(distance);
    this.#add(170, (pen, age) => {
      const tail = along(muzzle + (distance - muzzle) * age * age);
      pen.beginPath();
      pen.moveTo(tail.x, tail.y);
      pen.lineTo(end.x, end.y);
      for (const [width, style] of /** @type {const} */ ([[0.26, `${color}88`], [0.08, '#ffffff']])) {
        pen.lineWidth = width;
        pen.strokeStyle = style;
        pen.stroke();
      }
    });
    this.burst(end, color, 0.7);
  };

  /** @type {(at: Point, color: string, radius: number) => void} */
  burst = ({ x, y }, color, radius) => {
    const sparks = Array.from({ length: radius * 9 }, () => ({ angle: Math.random() * 7, far: radius * (0.4 + Math.random()) }));
    this.#add(200 + 200 * radius, (pen, age) => {
      for (const { angle, far } of sparks) {
        const out = far * Math.sqrt(age);
        disc(pen, color, x + Math.cos(angle) * out, y + Math.sin(angle) * out, 0.04 + 0.1 * radius * (1 - age));
      }
    });
  };

  draw(/** @type {Pen} */ pen) {
    const now = performance.now();
    this.#running = this.#running.filter(({ born, millis }) => now < born + millis);
    for (const { born, millis, draw } of this.#running) {
      const age = (now - born) / millis;
      pen.globalAlpha = 1 - age * age;
      draw(pen, age);
    }
    pen.globalAlpha = 1;
  }

  /** @type {(millis: number, draw: (pen: Pen, age: number) => void) => void} */
  #add = (millis, draw) => void this.#running.push({ born: performance.now(), millis, draw });
}
