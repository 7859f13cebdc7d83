// Reads the gauges of Gauges.java from inside Node.js. Its "direct" memory is what V8 calls external.
import { constants, PerformanceObserver } from 'node:perf_hooks';
import { getHeapStatistics } from 'node:v8';

const TICK_MILLIS = 10;
const UNKNOWN = -1;

let gcMillis = 0;
let maxPauseMillis = 0;
let maxLagMillis = 0;
let ticker = null;

new PerformanceObserver((list) => {
  for (const pause of list.getEntries()) {
    if (!(pause.detail.flags & constants.NODE_PERFORMANCE_GC_FLAGS_FORCED)) {
      gcMillis += pause.duration;
      maxPauseMillis = Math.max(maxPauseMillis, pause.duration);
    }
  }
}).observe({ entryTypes: ['gc'] });

export function setTicking(on) {
  clearInterval(ticker);
  ticker = null;
  if (on) {
    let last = performance.now();
    ticker = setInterval(() => {
      const now = performance.now();
      maxLagMillis = Math.max(maxLagMillis, now - last - TICK_MILLIS);
      last = now;
    }, TICK_MILLIS);
  }
}

export function read(sessions) {
  const heap = getHeapStatistics();
  const cpu = process.cpuUsage();
  const gauges = [
    sessions,
    heap.used_heap_size,
    heap.heap_size_limit,
    heap.external_memory,
    UNKNOWN,
    (cpu.user + cpu.system) * 1e3,
    gcMillis * 1e6,
    maxPauseMillis * 1e6,
    ticker === null ? UNKNOWN : maxLagMillis * 1e6,
    UNKNOWN,
  ];
  maxPauseMillis = 0;
  maxLagMillis = 0;
  return gauges.map(Math.round).join(' ');
}

/** Collects the whole heap twice, as for a JVM, and reads what is live. */
export function readLive(sessions) {
  globalThis.gc();
  globalThis.gc();
  setTicking(ticker !== null);
  return read(sessions);
}
