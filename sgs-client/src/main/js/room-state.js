import { MAX_FIELDS, MalformedPacketError, valueOf } from './room-packets.js';

/** @import { Kind, PacketReader, Value } from './room-packets.js' */

/**
 * @typedef {object} EntityState One entity, as one packet left it.
 * @property {number} id
 * @property {Kind} kind
 * @property {boolean} owned
 * @property {number} jumps It changes whenever the entity is not to be interpolated from its earlier state.
 * @property {(number | string)[]} values The numbers are still in steps.
 */

/** @typedef {NonNullable<ReturnType<StateDecoder['read']>>} StatePacket */
/** @typedef {{ id: number, state: EntityState | null }} Change A null state means that the entity is gone. */

const [REMOVAL, ARRIVAL, CHANGE] = [0, 1, 2];
const PARTIAL = 0x80;
const MAX_IN_FLIGHT = 30;
const INDEX_BITS = 16;
const GENERATIONS = 1 << 15;

/**
 * @param {EntityState} state
 * @param {number} field
 * @returns {Value}
 */
export function fieldOf({ kind, values }, field) {
  const value = values[field];
  return typeof value === 'number' ? valueOf(kind.fields[field], value) : value;
}

/** Reads the state packets that follow one welcome. */
export class StateDecoder {
  /** The number of the newest packet. */
  newest = 0;

  /** Bit i is set if the packet newest - 1 - i never came. */
  missed = 0;

  #kinds;

  /** @type {Map<number, { packet: number, state: EntityState }[]>} By index, the states that may still be a baseline. */
  #histories = new Map();

  /** @param {Kind[]} kinds */
  constructor(kinds) {
    this.#kinds = kinds;
  }

  /**
   * Returns null for a packet that is no newer than the last. After a throw it is of no more use.
   * @param {PacketReader} reader
   */
  read(reader) {
    const number = reader.unsigned();
    if (number <= this.newest) return null;
    const base = number - reader.below(MAX_IN_FLIGHT + 1);
    if (base < 0 || base > this.newest) throw new MalformedPacketError('A state packet builds on one that never came.');
    const [tick, lastInput, flags, heldMillis] = [reader.unsigned(), reader.unsigned(), reader.byte(), reader.unsigned()];
    /** @type {Change[]} */
    const changes = [];
    for (let index = 0; reader.hasMore; index++) {
      index += reader.below((1 << INDEX_BITS) - index);
      this.#readEntry(reader, index, number, base, changes);
    }
    const lost = number - this.newest - 1;
    this.missed = ((this.missed << (lost + 1)) | ((1 << lost) - 1)) & ((1 << MAX_IN_FLIGHT) - 1);
    this.newest = number;
    return { lost, base, heldMillis, tick, lastInput, waitingInputs: flags & ~PARTIAL, complete: !(flags & PARTIAL), changes };
  }

  /**
   * @param {PacketReader} reader
   * @param {number} index
   * @param {number} packet
   * @param {number} base
   * @param {Change[]} changes
   */
  #readEntry(reader, index, packet, base, changes) {
    const history = this.#histories.get(index) ?? [];
    const latest = history.at(-1)?.state;
    // Later packets never have an earlier base, so the states before the baseline are of no more use.
    while (history.length > 1 && history[1].packet <= base) history.shift();
    const head = reader.below((1 << MAX_FIELDS) + CHANGE);
    let state = null;
    if (head === ARRIVAL) state = readFields(reader, this.#readArrival(reader, index), reader.below(1 << MAX_FIELDS));
    else if (head !== REMOVAL && history[0]?.packet <= base) state = readFields(reader, history[0].state, head - CHANGE);
    else if (head !== REMOVAL) throw new MalformedPacketError('A state packet changes an entity that never came.');
    if (latest && latest.id !== state?.id) changes.push({ id: latest.id, state: null });
    if (state) {
      history.push({ packet, state });
      this.#histories.set(index, history);
      changes.push({ id: state.id, state });
    } else {
      this.#histories.delete(index);
    }
  }

  /**
   * @param {PacketReader} reader
   * @param {number} index
   * @returns {EntityState}
   */
  #readArrival(reader, index) {
    const id = (reader.below(GENERATIONS) << INDEX_BITS) | index;
    const kind = this.#kinds[reader.below(this.#kinds.length)];
    const flags = reader.byte();
    return { id, kind, owned: (flags & 1) !== 0, jumps: flags >> 1, values: kind.fields.map(({ type }) => (type === 'text' ? '' : 0)) };
  }
}

/**
 * @param {PacketReader} reader
 * @param {EntityState} from
 * @param {number} mask
 * @returns {EntityState}
 */
function readFields(reader, from, mask) {
  if (mask >> from.values.length) throw new MalformedPacketError('A state packet changes a field that does not exist.');
  const values = from.values.map((value, i) => (!(mask & (1 << i)) ? value : typeof value === 'number' ? value + reader.signed() : reader.text()));
  return { ...from, values };
}
