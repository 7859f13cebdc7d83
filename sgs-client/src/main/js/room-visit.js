import { SentInputs } from './room-inputs.js';
import { PacketType, SEAT, encodeInputs, readEvents } from './room-packets.js';
import { StateDecoder } from './room-state.js';
import { Timeline, ViewClock } from './room-timeline.js';

/** @import { PacketReader, RoomEvent, Welcome } from './room-packets.js' */
/** @import { StatePacket } from './room-state.js' */

/** A client that sends no inputs acknowledges every other packet. */
const TICKS_BETWEEN_ACKNOWLEDGEMENTS = 1.5;
const ROUND_TRIP_SMOOTHING = 0.1;
const LOSS_SMOOTHING = 0.01;
const RING = 64;

/** All that a client knows of a room from one welcome on. */
export class Visit {
  /** False once the link is lost. The room is then shown as it last was. */
  live = true;

  roundTripMillis = 0;
  loss = 0;

  /** @type {Map<number, Timeline>} */
  timelines = new Map();

  /** @type {RoomEvent[]} */
  events = [];

  #generation;
  #startMillis;
  #lastCompleteTick = 0;
  #sentMillis = -Infinity;
  #owesAcknowledgement = false;

  /** @type {{ number: number, millis: number }[]} When each of the last few packets was first acknowledged. */
  #acknowledged = [];

  /**
   * @param {Welcome} welcome
   * @param {number} generation
   * @param {number} nowMillis
   */
  constructor(welcome, generation, nowMillis) {
    this.welcome = welcome;
    this.clock = new ViewClock(welcome.ticksPerSecond);
    this.inputs = new SentInputs(welcome, nowMillis);
    this.decoder = new StateDecoder(welcome.entities);
    this.#generation = generation;
    this.#startMillis = nowMillis;
  }

  /**
   * @param {PacketReader} reader
   * @param {number} arrivedMillis
   */
  receive(reader, arrivedMillis) {
    if (!this.live || reader.generation !== this.#generation) return;
    if (reader.type === PacketType.EVENTS) return void this.events.push(...readEvents(reader, this.welcome.events));
    this.#owesAcknowledgement = true; // A repeated packet may mean that the last acknowledgement was lost.
    const packet = this.decoder.read(reader);
    if (!packet) return;
    for (const { id, state } of packet.changes) {
      if (state && !this.timelines.has(id)) this.timelines.set(id, new Timeline(state.kind));
      this.timelines.get(id)?.add(packet.tick, state, this.#lastCompleteTick);
    }
    if (packet.complete) this.#lastCompleteTick = packet.tick;
    this.clock.arrived(packet.tick, this.localTicks(arrivedMillis));
    this.inputs.confirm(packet);
    this.#measure(packet, arrivedMillis);
  }

  /**
   * @param {StatePacket} packet
   * @param {number} arrivedMillis
   */
  #measure({ lost, base, heldMillis }, arrivedMillis) {
    for (let i = 0; i <= lost; i++) this.loss += LOSS_SMOOTHING * (Number(i < lost) - this.loss);
    const acknowledged = this.#acknowledged[base % RING];
    if (base === 0 || acknowledged?.number !== base) return;
    const sample = Math.max(0, arrivedMillis - acknowledged.millis - heldMillis);
    this.roundTripMillis += (this.roundTripMillis === 0 ? 1 : ROUND_TRIP_SMOOTHING) * (sample - this.roundTripMillis);
  }

  /** @param {number} millis */
  localTicks(millis) {
    return ((millis - this.#startMillis) / 1000) * this.welcome.ticksPerSecond;
  }

  /** @param {number} nowMillis */
  isAcknowledgementDue(nowMillis) {
    return this.live && this.#owesAcknowledgement && this.localTicks(nowMillis) - this.localTicks(this.#sentMillis) > TICKS_BETWEEN_ACKNOWLEDGEMENTS;
  }

  /** @param {number} nowMillis */
  inputPacket(nowMillis) {
    const { newest, missed } = this.decoder;
    this.#sentMillis = nowMillis;
    this.#owesAcknowledgement = false;
    if (this.#acknowledged[newest % RING]?.number !== newest) this.#acknowledged[newest % RING] = { number: newest, millis: nowMillis };
    return encodeInputs(this.#generation, this.welcome.input, { acknowledged: newest, missed, inputs: this.inputs.recent });
  }

  /**
   * Returns one of the seat's own fields, or 0 before the first packet.
   * @param {string} name
   */
  seatField(name) {
    const seat = this.timelines.get(SEAT)?.latest;
    return Number(seat?.values[seat.kind.fields.findIndex((field) => field.name === name)] ?? 0);
  }
}
