// The reports, each as a function that refreshes its table.

import { report } from './api.js';
import { blankTable, fillTable, find, make } from './dom.js';
import { objectLink } from './objects.js';
import { age, bytes, count, seconds } from './units.js';

/**
 * @typedef {{ id: number | null, className: string, name: string | null }} Stored
 * @typedef {{ loser: string, winner: string, conflicts: number }} Collision
 */

/** @param {string} name */
export const classLabel = (name) => make('span', { title: name }, name.replace(/^([a-z_]\w*\.)+(?=[A-Z])/, ''));

/** @type {import('./dom.js').Column<Stored>[]} */
const STORED = [
  { title: 'Object', cell: (row) => (row.id === null ? '' : objectLink(row.id)) },
  { title: 'Class', cell: (row) => classLabel(row.className) },
  { title: 'Name', cell: (row) => make('span', { title: row.name ?? '' }, row.name ?? '') },
];

/** @param {Collision} pair */
const collision = (pair) => make('div', {}, classLabel(pair.loser), ' lost to ', classLabel(pair.winner), ` × ${count(pair.conflicts)}`);

export async function contention() {
  /** @type {(Stored & { conflicts: number, collisions: Collision[] })[]} */
  const rows = await report('contention');
  fillTable('#contention', rows, 'No conflicts.', [
    ...STORED,
    { title: 'Conflicts', cell: (row) => count(row.conflicts), number: true },
    { title: 'Who collides', cell: (row) => make('div', {}, ...row.collisions.slice(0, 4).map(collision)) },
  ]);
}

export async function slowest() {
  /** @type {{ className: string, slowestSeconds: number, player: string, slowRuns: number, meanSeconds: number | null }[]} */
  const rows = await report('slowest');
  fillTable('#slowest', rows, 'Nothing slow has run.', [
    { title: 'Class or name', cell: (row) => classLabel(row.className) },
    { title: 'Slowest run', cell: (row) => seconds(row.slowestSeconds), number: true },
    { title: 'For', cell: (row) => row.player },
    { title: 'Runs over 1 ms', cell: (row) => count(row.slowRuns), number: true },
    { title: 'Mean', cell: (row) => (row.meanSeconds === null ? '–' : seconds(row.meanSeconds)), number: true },
  ]);
}

/**
 * @typedef {{ tickMicros: number, latenessMicros: number, bytesPerSecond: number, checkpointAgeMillis: number }} RoomFigures
 * @typedef {RoomFigures & { id: number, type: string, seats: number, entities: number, rewinds: number }} Room
 */

export async function rooms() {
  /** @type {{ count: number, rows: Room[] }} */
  const { count: all, rows } = await report('rooms');
  find('#rooms .progress', HTMLElement).textContent = all > rows.length ? `${count(rows.length)} of ${count(all)} rooms.` : '';
  fillTable('#rooms', rows, 'No room is running.', [
    { title: 'Room', cell: (row) => `${row.type} ${row.id}` },
    { title: 'Seats', cell: (row) => String(row.seats), number: true },
    { title: 'Entities', cell: (row) => count(row.entities), number: true },
    { title: 'Tick', cell: (row) => seconds(row.tickMicros / 1e6), number: true },
    { title: 'Worst lateness', cell: (row) => seconds(row.latenessMicros / 1e6), number: true },
    { title: 'Sends', cell: (row) => `${bytes(row.bytesPerSecond)}/s`, number: true },
    { title: 'Checkpoint age', cell: (row) => seconds(row.checkpointAgeMillis / 1e3), number: true },
    { title: 'Rewinds', cell: (row) => count(row.rewinds), number: true },
  ]);
}

/**
 * A scan of the whole store, which runs again only when asked to.
 * @template R
 * @param {string} name
 * @param {import('./dom.js').Column<R>[]} columns
 */
function survey(name, columns) {
  const refresh = async (parameters = {}) => {
    const { state, records, ageSeconds, rows } = await report(name, parameters);
    find(`#${name} .progress`, HTMLElement).textContent = `Scan of ${ageSeconds} s ago: ${state}, ${count(records)} records.`;
    fillTable(`#${name}`, rows, 'None.', columns);
  };
  find(`#${name} button`, HTMLElement).onclick = () => refresh({ again: '' }).catch((failure) => blankTable(`#${name}`, failure.message));
  return refresh;
}

export const largest = survey('largest', [
  ...STORED,
  { title: 'Size', cell: (/** @type {Stored & { bytes: number }} */ row) => bytes(row.bytes), number: true },
]);

/** @type {import('./dom.js').Column<{ className: string, count: number }>[]} */
const TASKS = [
  { title: 'Class', cell: (row) => classLabel(row.className) },
  { title: 'Pending', cell: (row) => count(row.count), number: true },
];
export const tasks = survey('tasks', TASKS);

/**
 * @typedef {{ id: number, own: boolean, state: string, sessions: number, ageSeconds: number }} NodeState
 * @typedef {NodeState & { host: string | null, ports: { acceptor: string, port: number }[], advertised: { acceptor: string, url: string }[] }} ClusterNode
 */

/** @param {ClusterNode} node */
function addressOf({ host, ports, advertised, state }) {
  const short = (/** @type {string} */ acceptor) => acceptor.replace('sgs.', '');
  const bound = ports.filter(({ acceptor }) => advertised.every((other) => other.acceptor !== acceptor));
  const parts = [
    ...(bound.length > 0 ? [host] : []),
    ...bound.map(({ acceptor, port }) => `${short(acceptor)} ${port}`),
    ...advertised.map(({ acceptor, url }) => `${short(acceptor)} ${url}`),
  ];
  return parts.join(' · ') || (state === 'starting' ? '' : 'behind a balancer');
}

export async function nodes() {
  /** @type {ClusterNode[]} */
  const rows = await report('nodes');
  fillTable('#nodes', rows, 'This server is in no cluster.', [
    { title: 'Node', cell: (row) => (row.own ? `${row.id} (this one)` : String(row.id)) },
    { title: 'State', cell: (row) => row.state },
    { title: 'Address for clients', cell: addressOf },
    { title: 'Sessions', cell: (row) => count(row.sessions), number: true },
    { title: 'Age', cell: (row) => age(row.ageSeconds), number: true },
  ]);
}
