// The packets of rooms, except for the state that room-state.js reads. docs/reference/rooms-protocol.md specifies them.

import { view } from './frames.js';

/** @import { Bytes } from './frames.js' */

export const PacketType = Object.freeze({ HELLO: 1, INPUT: 2, WELCOME: 3, STATE: 4, EVENTS: 5, LEFT: 6, UNREACHABLE: 7 });
export const HELLO = Uint8Array.of(PacketType.HELLO, 1);

/** The ids of the room's own fields and of the seat's, and the lowest index of an entity. */
export const [ROOM, SEAT, FIRST_ENTITY] = [0, 1, 2];

export const MAX_FIELDS = 30;
export const MAX_INPUTS = 4;
export const VIEW_STEPS_PER_TICK = 16;

const TYPES = /** @type {const} */ (['boolean', 'integer', 'float', 'double', 'fixed', 'enum', 'text']);

/** @typedef {boolean | number | string | null} Value */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {typeof TYPES[number]} type
 * @property {number} min
 * @property {number} max
 * @property {number} stepsPerUnit
 * @property {number} period
 * @property {boolean} interpolated
 * @property {string[]} constants
 */

/** @typedef {{ name: string, fields: Field[] }} Kind */
/** @typedef {ReturnType<typeof readWelcome>} Welcome */
/** @typedef {{ tick: number, name: string, body: Record<string, Value> }} RoomEvent */
/** @typedef {{ number: number, viewTime: number, values: Value[] }} Input */

/** Thrown for a packet that breaks the protocol. */
export class MalformedPacketError extends Error {}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Reads one packet. It uses arithmetic where a number may be too large for JavaScript's bit operators. */
export class PacketReader {
  #bytes;
  #at = 0;

  /** @param {Bytes} packet */
  constructor(packet) {
    this.#bytes = packet;
    this.type = this.byte();
    this.generation = this.byte();
  }

  get hasMore() {
    return this.#at < this.#bytes.length;
  }

  byte() {
    return this.#bytes[this.#take(1)];
  }

  unsigned() {
    let value = 0;
    for (let scale = 1; scale <= 2 ** 49; scale *= 128) {
      const next = this.byte();
      value += (next & 0x7f) * scale;
      if (next < 0x80 && value <= Number.MAX_SAFE_INTEGER) return value;
    }
    throw new MalformedPacketError("A number in a room's packet is too large.");
  }

  /** @param {number} limit */
  below(limit) {
    const value = this.unsigned();
    if (value >= limit) throw new MalformedPacketError(`A room's packet has ${value} where a number below ${limit} belongs.`);
    return value;
  }

  signed() {
    const zigzag = this.unsigned();
    return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  }

  float() {
    return view(this.#bytes).getFloat32(this.#take(4));
  }

  double() {
    return view(this.#bytes).getFloat64(this.#take(8));
  }

  text() {
    const start = this.#take(this.unsigned());
    return decoder.decode(this.#bytes.subarray(start, this.#at));
  }

  /**
   * @template T
   * @param {(reader: PacketReader) => T} readItem
   */
  list(readItem) {
    return Array.from({ length: this.below(this.#bytes.length - this.#at) }, () => readItem(this));
  }

  /** @param {number} length */
  #take(length) {
    if (this.#at + length > this.#bytes.length) throw new MalformedPacketError("A room's packet ends in the middle of a field.");
    this.#at += length;
    return this.#at - length;
  }
}

/**
 * @param {PacketReader} reader
 * @returns {Field}
 */
function readField(reader) {
  const [name, type] = [reader.text(), TYPES[reader.below(TYPES.length)]];
  const field = { name, type, min: 0, max: 0, stepsPerUnit: 1, period: 0, interpolated: false, constants: [] };
  switch (type) {
    case 'integer':
    case 'float':
    case 'double':
      return { ...field, min: reader.double(), max: reader.double() };
    case 'fixed':
      return { ...field, stepsPerUnit: reader.double(), period: reader.double(), interpolated: reader.byte() !== 0 };
    case 'enum':
      return { ...field, constants: reader.list(() => reader.text()) };
    default:
      return field;
  }
}

/** @param {PacketReader} reader */
function readKind(reader) {
  const kind = { name: reader.text(), fields: reader.list(readField) };
  if (kind.fields.length > MAX_FIELDS) throw new MalformedPacketError("A kind in a room's welcome has too many fields.");
  return kind;
}

/** @param {PacketReader} reader */
export function readWelcome(reader) {
  const [roomId, rewinds, ticksPerSecond] = [reader.unsigned(), reader.unsigned(), reader.below(1000)];
  const [entities, input, events] = [reader.list(readKind), readKind(reader), reader.list(readKind)];
  if (ticksPerSecond === 0 || entities.length < FIRST_ENTITY) throw new MalformedPacketError("A room's welcome lacks its rate or its own fields.");
  return { roomId, rewinds, ticksPerSecond, entities, input, events };
}

/**
 * The value for which a whole number stands. For text, that is the empty string.
 * @param {Field} field
 * @param {number} number
 * @returns {Value}
 */
export function valueOf({ type, stepsPerUnit, constants }, number) {
  if (type === 'boolean') return number !== 0;
  if (type === 'enum') return constants[number - 1] ?? null;
  return type === 'text' ? '' : number / stepsPerUnit;
}

/**
 * Returns to - from, the short way round if the field wraps.
 * @param {Field} field
 * @param {number} from
 * @param {number} to
 */
export const difference = ({ period }, from, to) => to - from - (period && period * Math.round((to - from) / period));

/**
 * @param {PacketReader} reader
 * @param {Field} field
 */
function readValue(reader, field) {
  switch (field.type) {
    case 'boolean':
      return valueOf(field, reader.below(2));
    case 'integer':
      return reader.signed();
    case 'float':
      return reader.float();
    case 'enum':
      return valueOf(field, reader.below(field.constants.length + 1));
    case 'text':
      return reader.text();
    default:
      return reader.double();
  }
}

/**
 * @param {PacketReader} reader
 * @param {Kind[]} kinds
 * @returns {RoomEvent[]}
 */
export function readEvents(reader, kinds) {
  const tick = reader.unsigned();
  const events = [];
  while (reader.hasMore) {
    const { name, fields } = kinds[reader.below(kinds.length)];
    events.push({ tick, name, body: Object.fromEntries(fields.map((field) => [field.name, readValue(reader, field)])) });
  }
  return events;
}

/**
 * Returns an input's values as the server will read them. A field that is left out is zero.
 * @param {Kind} kind
 * @param {Record<string, unknown>} input
 * @returns {Value[]}
 */
export function checkInput(kind, input) {
  return kind.fields.map((field) => {
    const { name, type, min, max, constants } = field;
    const given = input[name] ?? valueOf(field, 0);
    const refuse = (/** @type {string} */ allowed) => new RangeError(`${kind.name}.${name} is ${given}, and must be ${allowed}.`);
    if (type === 'boolean') {
      if (typeof given !== 'boolean') throw refuse('true or false');
      return given;
    }
    if (type === 'enum') {
      if (given !== null && !(typeof given === 'string' && constants.includes(given))) throw refuse(`one of ${constants.join(', ')}`);
      return given;
    }
    const number = typeof given !== 'number' ? NaN : type === 'float' ? Math.fround(given) : given;
    const whole = type === 'integer';
    if (!(number >= min && number <= max) || (whole && !Number.isInteger(number))) throw refuse(`a ${whole ? 'whole ' : ''}number from ${min} to ${max}`);
    return number;
  });
}

/** @param {number} value */
function unsigned(value) {
  const bytes = [];
  for (; value >= 0x80; value = Math.floor(value / 0x80)) bytes.push(0x80 + (value % 0x80));
  return [...bytes, value];
}

/** @param {number} value */
const signed = (value) => unsigned(value < 0 ? -2 * value - 1 : 2 * value);

/**
 * @param {Field} field
 * @param {Value} value
 */
function encodeValue({ type, constants }, value) {
  if (type === 'boolean') return [Number(value)];
  if (type === 'integer') return signed(Number(value));
  if (type === 'enum') return unsigned(value === null ? 0 : constants.indexOf(String(value)) + 1);
  const bytes = new Uint8Array(type === 'float' ? 4 : 8);
  view(bytes)[type === 'float' ? 'setFloat32' : 'setFloat64'](0, Number(value));
  return bytes;
}

/**
 * @param {number} generation
 * @param {Kind} kind
 * @param {{ acknowledged: number, missed: number, inputs: Input[] }} packet The inputs have consecutive numbers.
 */
export function encodeInputs(generation, { fields }, { acknowledged, missed, inputs }) {
  const bytes = [PacketType.INPUT, generation, ...unsigned(acknowledged), ...unsigned(missed)];
  if (inputs.length > 0) bytes.push(...unsigned(inputs[0].number));
  let before = { viewTime: 0, values: fields.map((field) => valueOf(field, 0)) };
  for (const input of inputs) {
    const changed = [...fields.keys()].filter((i) => input.values[i] !== before.values[i]);
    bytes.push(...signed(input.viewTime - before.viewTime), ...unsigned(changed.reduce((mask, i) => mask | (1 << i), 0)));
    for (const i of changed) bytes.push(...encodeValue(fields[i], input.values[i]));
    before = input;
  }
  return Uint8Array.from(bytes);
}
