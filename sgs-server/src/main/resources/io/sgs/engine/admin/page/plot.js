// One plot: a few lines over the last minutes, each with its latest value.

import { make } from './dom.js';

const SVG = 'http://www.w3.org/2000/svg';
const LEAST_MILLIS = 30_000;
const MOST_MILLIS = 300_000;

/** @typedef {Record<string, (interval: import('./scrape.js').Interval) => number>} Lines */

export class Plot {
  /**
   * @param {string} title
   * @param {(value: number) => string} format
   * @param {Lines} lines
   */
  constructor(title, format, lines) {
    this.format = format;
    /** @type {{ millis: number, values: number[] }[]} */
    this.points = [];
    this.lines = Object.entries(lines).map(([name, read], i) => {
      const path = document.createElementNS(SVG, 'path');
      path.classList.add(`line${i}`);
      return { name, read, path, legend: make('li', { className: `line${i}` }, name) };
    });
    const svg = document.createElementNS(SVG, 'svg');
    svg.setAttribute('viewBox', '0 0 1 1');
    svg.setAttribute('preserveAspectRatio', 'none');
    svg.append(...this.lines.map((line) => line.path));
    this.scale = make('small', {});
    const legend = make('ul', {}, ...this.lines.map((line) => line.legend));
    this.figure = make('figure', {}, make('figcaption', {}, title, this.scale), svg, legend);
  }

  /** @param {import('./scrape.js').Interval} interval */
  add(interval) {
    const now = performance.now();
    const values = this.lines.map((line) => line.read(interval));
    this.points = [...this.points.filter((point) => now - point.millis < MOST_MILLIS), { millis: now, values }];
    const span = Math.max(LEAST_MILLIS, now - this.points[0].millis);
    this.figure.title = `The last ${Math.round(span / 1000)} s`;
    const peak = Math.max(0, ...this.points.flatMap((point) => point.values).filter(Number.isFinite));
    this.scale.textContent = `peak ${this.format(peak)}`;
    this.lines.forEach((line, i) => {
      line.legend.textContent = `${line.name} ${Number.isFinite(values[i]) ? this.format(values[i]) : '–'}`;
      const steps = this.points.map((point, at) => {
        if (!Number.isFinite(point.values[i])) return '';
        const place = `${1 - (now - point.millis) / span},${1 - (0.94 * point.values[i]) / (peak || 1)}`;
        // A point after a gap is a dot.
        return Number.isFinite(this.points[at - 1]?.values[i]) ? `L${place}` : `M${place}h0`;
      });
      line.path.setAttribute('d', steps.join(''));
    });
  }
}
