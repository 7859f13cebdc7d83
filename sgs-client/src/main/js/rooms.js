import { APPLY, CLEAR, EntityView as View, SHOW } from './room-entities.js';
import { ROOM_LINK } from './room-link.js';
import { FIRST_ENTITY, MalformedPacketError, PacketReader, PacketType, ROOM, readWelcome } from './room-packets.js';
import { PacketQueue } from './room-queue.js';
import { fieldOf } from './room-state.js';
import { Visit } from './room-visit.js';
import { tell } from './session.js';

/** @import { Client } from './client.js' */
/** @import { RecordClient } from './records.js' */
/** @import { Item } from './room-queue.js' */

/**
 * @typedef {object} AnyRoom The form of what "sgs types" writes for each class of room.
 * @property {any} state
 * @property {any} input
 * @property {{ [name: string]: any }} entities
 * @property {{ [name: string]: any }} events
 */

/**
 * @template E
 * @template [I=any]
 * @typedef {Omit<View<E, I>, typeof SHOW | typeof APPLY | typeof CLEAR>} EntityView
 */

/** A page that is hidden gets no frames, so after this long its packets bring on the updates. */
const UNATTENDED_MILLIS = 250;
const MAX_SIMULATED_MILLIS = 10_000;

/**
 * A player's side of rooms: what they see of whichever room the game has seated them in, and their
 * inputs to it. Call update() for each frame, and then draw.
 * @template {AnyRoom} [Room=AnyRoom]
 */
export class RoomClient {
  /** @type {(() => void) | null} The player is in another room. Its entities follow. */
  onjoin = null;

  /** @type {(() => void) | null} The room has gone back to a checkpoint. Its entities are removed, and are added again. */
  onrewind = null;

  /** @type {(() => void) | null} The player has lost their seat, or their session. */
  onleave = null;

  /**
   * @type {((reason: string) => void) | null} The player has a seat in a room that runs on another node, and this
   * client cannot be moved there. The reason is for the game's developer. Without a handler it goes to the console.
   */
  onunreachable = null;

  /** @type {(() => Partial<Room['input']>) | null} What update() asks for an input, once for each of the room's ticks. */
  input = null;

  /** With false, entities and events are shown as they arrive, as a test or a robot wants. */
  interpolating = true;

  #packets;
  #updatedMillis = performance.now();
  #updating = false;
  #checkIsDue = false;

  /** @type {(() => void)[]} The listeners are called once an update has brought everything up to date. */
  #calls = [];

  /** @type {Visit | null} */
  #visit = null;

  /** @type {Map<string, View<any, any>>} */
  #views = new Map();

  /** @type {Map<string, Set<(event: any) => void>>} */
  #listeners = new Map();

  /** @param {Client | RecordClient<any>} client It may have logged in, or do so later. */
  constructor(client) {
    const link = client?.[ROOM_LINK];
    if (!link) throw new TypeError('A RoomClient needs a Client or a RecordClient.');
    this.#packets = new PacketQueue(link, () => this.#updateIfUnattended());
    link.listen(this.#packets);
  }

  /**
   * The entities of a class, by its simple name, in whichever room the player is.
   * @template {keyof Room['entities'] & string} Name
   * @param {Name} name
   * @returns {EntityView<Room['entities'][Name], Room['input']>}
   */
  entities(name) {
    const view = this.#views.get(name) ?? new View();
    if (this.#views.has(name)) return view;
    this.#views.set(name, view);
    if (this.#visit) this.#show(this.#visit, performance.now());
    return view;
  }

  /** @returns {Room['state'] | null} The newest of the room's own synced fields, or null if there are none yet. */
  get state() {
    const own = this.#visit?.timelines.get(ROOM)?.latest;
    return own ? Object.fromEntries(own.kind.fields.map(({ name }, i) => [name, fieldOf(own, i)])) : null;
  }

  /**
   * Adds a listener for an event, and returns a function that removes it.
   * @template {keyof Room['events'] & string} Name
   * @param {Name} name
   * @param {(event: Room['events'][Name]) => void} listener
   * @returns {() => void}
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * Sends one tick's input now, for a program that keeps its own time. It is dropped unless the player has
   * a link to a room. A field that is left out is zero, and one outside its range throws a RangeError.
   * @param {Partial<Room['input']>} input
   */
  sendInput(input) {
    const visit = this.#visit;
    if (!visit?.live) return;
    const body = visit.inputs.add(input, this.tick);
    this.#packets.send(visit.inputPacket(performance.now()));
    for (const view of this.#views.values()) view[APPLY](body);
  }

  /** Takes what has come, sends the inputs that are due, sets the entities' fields, and calls the listeners. */
  update() {
    this.#updatedMillis = performance.now();
    this.#update(true);
  }

  /** A page that never updates must not gather packets without end, and must still hear that it has left. */
  #updateIfUnattended() {
    if (this.#checkIsDue) return;
    this.#checkIsDue = true;
    setTimeout(() => {
      this.#checkIsDue = false;
      if (performance.now() - this.#updatedMillis >= UNATTENDED_MILLIS) this.#update(false);
    }, UNATTENDED_MILLIS);
  }

  /** @param {boolean} attended */
  #update(attended) {
    if (this.#updating) return;
    this.#updating = true;
    try {
      for (let item; (item = this.#packets.poll()); ) this.#take(item);
      if (this.#visit?.clock.newest) this.#play(this.#visit, attended);
      this.#packets.sendDue();
    } catch (error) {
      if (error instanceof MalformedPacketError) this.#leave();
      throw error;
    } finally {
      this.#calls.splice(0).forEach(tell);
      this.#updating = false;
    }
  }

  /** @param {Item} item */
  #take({ packet, dueMillis }) {
    if (packet === 'session over') return this.#leave();
    if (packet === 'link lost') return void (this.#visit && (this.#visit.live = false));
    const reader = new PacketReader(packet);
    if (reader.type === PacketType.WELCOME) this.#enter(new Visit(readWelcome(reader), reader.generation, dueMillis));
    else if (reader.type === PacketType.LEFT) this.#leave();
    else if (reader.type === PacketType.UNREACHABLE) this.#unreachable(reader.text());
    else if (reader.type === PacketType.STATE || reader.type === PacketType.EVENTS) this.#visit?.receive(reader, dueMillis);
  }

  /** @param {Visit} next */
  #enter(next) {
    const before = this.#visit;
    if (before?.welcome.roomId !== next.welcome.roomId) {
      this.#leave();
      this.#calls.push(() => this.onjoin?.());
    } else {
      this.#endVisit(before);
      if (before.welcome.rewinds !== next.welcome.rewinds) this.#calls.push(() => this.onrewind?.());
    }
    this.#visit = next;
  }

  #leave() {
    if (!this.#visit) return;
    this.#endVisit(this.#visit);
    this.#calls.push(() => this.onleave?.());
  }

  /** @param {string} reason */
  #unreachable(reason) {
    this.#leave();
    this.#calls.push(() => (this.onunreachable ? this.onunreachable(reason) : console.warn(`The player's room cannot be reached. ${reason}`)));
  }

  /** @param {Visit} visit */
  #endVisit(visit) {
    this.#releaseEvents(visit, Infinity);
    for (const view of this.#views.values()) view[CLEAR](this.#calls);
    this.#visit = null;
  }

  /**
   * @param {Visit} visit
   * @param {boolean} attended
   */
  #play(visit, attended) {
    const nowMillis = performance.now();
    visit.clock.advance(visit.localTicks(nowMillis));
    while (attended && this.input && visit.live && visit.inputs.takeTurn(nowMillis)) this.sendInput(this.input());
    if (visit.isAcknowledgementDue(nowMillis)) this.#packets.send(visit.inputPacket(nowMillis));
    this.#show(visit, nowMillis);
    this.#releaseEvents(visit, this.interpolating ? this.tick : Infinity);
  }

  /**
   * @param {Visit} visit
   * @param {number} nowMillis
   */
  #show(visit, nowMillis) {
    const frame = { time: this.tick, packet: visit.decoder.newest, inputs: visit.inputs, nowMillis };
    for (const [id, timeline] of visit.timelines) {
      const view = id < FIRST_ENTITY ? null : this.#views.get(timeline.kind.name);
      if (view) view[SHOW](id, timeline, frame, this.#calls);
      else timeline.advanceTo(frame.time);
      if (timeline.hasEndedBy(frame.time)) visit.timelines.delete(id);
    }
  }

  /**
   * @param {Visit} visit
   * @param {number} time
   */
  #releaseEvents({ events }, time) {
    for (const { name, body } of events.splice(0, events.findLastIndex(({ tick }) => tick <= time) + 1)) {
      for (const listener of this.#listeners.get(name) ?? []) this.#calls.push(() => listener(body));
    }
  }

  /**
   * Makes the room's packets fare as on a bad network, to try a game there. Other messages are not affected.
   * @param {object} network
   * @param {number} [network.delayMillis] It is added to the round trip.
   * @param {number} [network.jitterMillis] Up to this much more is added, at random.
   * @param {number} [network.loss] The share of state and input packets that are dropped, from 0 to 1.
   */
  simulateNetwork({ delayMillis = 0, jitterMillis = 0, loss = 0 }) {
    if (![delayMillis / MAX_SIMULATED_MILLIS, jitterMillis / MAX_SIMULATED_MILLIS, loss].every((share) => share >= 0 && share <= 1)) {
      throw new RangeError(`Give a delay and a jitter from 0 to ${MAX_SIMULATED_MILLIS} ms, and a loss from 0 to 1.`);
    }
    this.#packets.network = { delayMillis: Number(delayMillis), jitterMillis: Number(jitterMillis), loss };
  }

  /** Whether the player is in a room, and its packets have begun to come over the present link. */
  get live() {
    return Boolean(this.#visit?.live && this.#visit.clock.newest);
  }

  /** The id of the player's room, or 0 if they are in none. A lost link does not change it. */
  get roomId() {
    return this.#visit?.welcome.roomId ?? 0;
  }

  /** The simple name of the room's class, or null if the player is in none. */
  get roomType() {
    return this.#visit?.welcome.entities[ROOM].name ?? null;
  }

  /** The room's rate, or 0 if the player is in none. */
  get ticksPerSecond() {
    return this.#visit?.welcome.ticksPerSecond ?? 0;
  }

  /** The moment of the room that is being shown, in its ticks. */
  get tick() {
    return this.#visit?.clock[this.interpolating ? 'time' : 'newest'] ?? 0;
  }

  /** The id of the entity that the player's seat follows, or 0. */
  get followedId() {
    return this.#visit?.seatField('followed') ?? 0;
  }

  /** The team of the player's seat, or 0. */
  get team() {
    return this.#visit?.seatField('team') ?? 0;
  }

  /** Whether the player only watches. */
  get spectator() {
    return Boolean(this.#visit?.seatField('spectator'));
  }

  /** The recent time to the server and back, or 0 until it is known. */
  get roundTripMillis() {
    return this.#visit?.roundTripMillis ?? 0;
  }

  /** The recent share of state packets that did not come in time, from 0 to 1. */
  get loss() {
    return this.#visit?.loss ?? 0;
  }
}
