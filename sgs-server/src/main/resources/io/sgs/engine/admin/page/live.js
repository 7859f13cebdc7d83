// The live plots.

import { request } from './api.js';
import { find } from './dom.js';
import { Plot } from './plot.js';
import { Interval, Scrape } from './scrape.js';
import { bytes, count, percent, seconds } from './units.js';

/** @type {(name: string, label?: string) => (interval: Interval) => number} */
const level = (name, label) => (interval) => interval.now.sum(name, label);
/** @type {(name: string, label?: string) => (interval: Interval) => number} */
const rate = (name, label) => (interval) => interval.perSecond(name, label);
/** @type {(name: string) => import('./plot.js').Lines} */
const latency = (name) => ({
  'median ≤': (interval) => interval.quantile(name, 0.5),
  '99% ≤': (interval) => interval.quantile(name, 0.99),
});

const plots = [
  new Plot('Sessions', count, { online: level('sgs_sessions') }),
  new Plot('Logins a second', count, { accepted: rate('sgs_logins_total') }),
  new Plot('Messages a second', count, {
    handled: rate('sgs_transactions_total', 'message'),
    sent: rate('sgs_messages_sent_total'),
  }),
  new Plot('Transactions a second', count, {
    all: rate('sgs_transactions_total'),
    tasks: rate('sgs_transactions_total', 'task'),
    failed: rate('sgs_failures_total'),
  }),
  new Plot('Task latency', seconds, latency('sgs_task_latency_seconds')),
  new Plot('Commit latency', seconds, latency('sgs_commit_latency_seconds')),
  new Plot('Sync time', seconds, latency('sgs_sync_latency_seconds')),
  new Plot('Event-loop lag', seconds, latency('sgs_loop_lag_seconds')),
  new Plot('Retries a second', count, {
    conflicts: rate('sgs_retries_total', 'conflict'),
    'time-outs': rate('sgs_retries_total', 'timeout'),
    exceptions: rate('sgs_retries_total', 'exception'),
    refused: rate('sgs_cluster_refusals_total'),
  }),
  new Plot('Run queue', count, { 'sessions and tasks': level('sgs_queue_runnable') }),
  new Plot('Queued bytes', bytes, { inboxes: level('sgs_queue_inbox_bytes'), commits: level('sgs_queue_commit_bytes') }),
  new Plot('Cache reads a second', count, { hits: rate('sgs_cache_hits_total'), misses: rate('sgs_cache_misses_total') }),
  new Plot('Memory', bytes, {
    resident: level('sgs_memory_resident_bytes'),
    heap: level('jvm_memory_used_bytes', 'area="heap"'),
    'non-heap': level('jvm_memory_used_bytes', 'area="nonheap"'),
  }),
  new Plot('Native memory', bytes, {
    store: level('sgs_memory_store_bytes'),
    sockets: level('sgs_memory_network_bytes'),
    direct: level('jvm_buffer_memory_used_bytes', 'direct'),
  }),
  new Plot('Processor', percent, { 'of all cores': level('process_cpu_usage'), 'GC pauses': rate('jvm_gc_pause_seconds_sum') }),
  new Plot('Files and threads', count, { 'open files': level('process_files_open_files'), threads: level('jvm_threads_live_threads') }),
];
find('#view-live', HTMLElement).append(...plots.map((plot) => plot.figure));

/** @type {Scrape | undefined} */
let last;

export async function refreshPlots() {
  const now = new Scrape(await request('metrics'));
  const interval = new Interval(last ?? now, now);
  last = now;
  // A restart sets every counter back.
  const restarted = interval.increase('process_uptime_seconds') < 0;
  plots.forEach((plot) => plot.add(restarted ? null : interval));
}

/** Leaves a gap, for a round in which the server has not answered. */
export function skipPlots() {
  last = undefined;
  plots.forEach((plot) => plot.add(null));
}
