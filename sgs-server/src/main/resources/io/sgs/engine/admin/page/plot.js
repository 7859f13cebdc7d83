// One plot: a few lines over the last minutes. Its legend has the values under the pointer, or else the latest.

import { make } from './dom.js';
import { bytes, clock } from './units.js';
import uPlot from './uplot.js';

const LEAST_SECONDS = 30;
const MOST_SECONDS = 300;
const HEIGHT = 108;

/** Steps between an axis's marks, which need no more digits than the units show. */
const DECIMAL_STEPS = Array.from({ length: 20 }, (_, i) => [1, 2, 5].map((digit) => Number(`${digit}e${i - 7}`))).flat();
const BINARY_STEPS = [0, 1, 2, 3].flatMap((power) => [1, 2, 5, 10, 20, 50, 100, 200, 512].map((step) => step * 1024 ** power));

/** @typedef {Record<string, (interval: import('./scrape.js').Interval) => number>} Lines */

/** A canvas knows no CSS variables. uPlot asks at each drawing, so the colours follow the theme. */
const colour = (/** @type {string} */ variable) => () => getComputedStyle(document.body).getPropertyValue(variable);

/**
 * @param {(value: number) => string} format
 * @param {object} placing
 */
const axis = (format, placing) => ({
  font: '11px system-ui, sans-serif',
  stroke: colour('--faint'),
  grid: { stroke: colour('--rule'), width: 1 },
  ticks: { show: false },
  values: (/** @type {uPlot} */ _, /** @type {number[]} */ marks) => marks.map(format),
  ...placing,
});

/**
 * A line needs two points, so one between two gaps is drawn as a dot.
 * @param {(number | null)[]} values
 */
const lonePoints = (values) => values.flatMap((value, i) => (value !== null && values[i - 1] == null && values[i + 1] == null ? [i] : []));

export class Plot {
  /** @type {number[]} */
  #seconds = [];
  #note = make('small', {});
  #format;
  #lines;
  #chart;

  /**
   * @param {string} title
   * @param {(value: number) => string} format
   * @param {Lines} lines
   */
  constructor(title, format, lines) {
    this.#format = format;
    this.#lines = Object.entries(lines).map(([name, read], i) => ({
      name,
      read,
      values: /** @type {(number | null)[]} */ ([]),
      legend: make('li', { className: `line${i}` }, name),
    }));
    const area = make('div', { className: 'chart' });
    const legend = make('ul', {}, ...this.#lines.map((line) => line.legend));
    this.figure = make('figure', {}, make('figcaption', {}, title, this.#note), area, legend);
    this.#chart = new uPlot(this.#options(), this.#data(), area);
    new ResizeObserver(() => area.clientWidth && this.#chart.setSize({ width: area.clientWidth, height: HEIGHT })).observe(area);
  }

  #options() {
    /** @typedef {(chart: uPlot, least: number | null, most: number | null) => (number | null)[]} Range */
    /** @type {Range} */
    const recent = (_, first, last) => (first === null || last === null ? [null, null] : [Math.min(first, last - LEAST_SECONDS), last]);
    /** @type {Range} */
    const fromZero = (_, least, most) => [0, most ? most * 1.1 : 1];
    return {
      width: 280,
      height: HEIGHT,
      padding: [8, 6, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: { x: { time: false, range: recent }, y: { range: fromZero } },
      axes: [
        axis(clock, { size: 20, gap: 4, space: 64, incrs: [10, 15, 30, 60, 120, 300] }),
        axis(this.#format, { size: 54, gap: 4, space: 18, incrs: this.#format === bytes ? BINARY_STEPS : DECIMAL_STEPS }),
      ],
      series: [
        {},
        ...this.#lines.map((line, i) => ({
          stroke: colour(`--line${i}`),
          width: 1.5,
          points: { show: false, size: 4, fill: colour(`--line${i}`), filter: () => lonePoints(line.values) },
        })),
      ],
      hooks: { setCursor: [(/** @type {uPlot} */ chart) => this.#showValues(chart)] },
    };
  }

  #data() {
    return [this.#seconds, ...this.#lines.map((line) => line.values)];
  }

  /** @param {import('./scrape.js').Interval | null} interval Null leaves a gap. */
  add(interval) {
    const now = Date.now() / 1000;
    // Times must rise, so a clock that is set back starts the plot afresh.
    const stale = now <= (this.#seconds.at(-1) ?? 0) ? this.#seconds : this.#seconds.filter((then) => now - then > MOST_SECONDS);
    this.#seconds = [...this.#seconds.slice(stale.length), now];
    for (const line of this.#lines) {
      const value = interval ? line.read(interval) : NaN;
      line.values = [...line.values.slice(stale.length), Number.isFinite(value) ? value : null];
    }
    this.#chart.setData(this.#data());
    this.#showValues(this.#chart);
  }

  /** @param {uPlot} chart */
  #showValues({ cursor }) {
    const last = this.#seconds.length - 1;
    const at = Math.min(cursor.idx ?? last, last);
    const peak = Math.max(0, ...this.#lines.flatMap((line) => line.values.map((value) => value ?? 0)));
    this.#note.textContent = cursor.idx == null || at < 0 ? `peak ${this.#format(peak)}` : `at ${clock(this.#seconds[at])}`;
    for (const { name, values, legend } of this.#lines) {
      const value = values[at];
      legend.textContent = `${name} ${value == null ? '–' : this.#format(value)}`;
    }
  }
}
