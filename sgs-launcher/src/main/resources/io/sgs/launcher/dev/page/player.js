import { Client } from '../client.js';
import { Opcode, splitField } from '../frames.js';
import { RecordClient } from '../records.js';
import { PacketReader, PacketType, readWelcome } from '../room-packets.js';
import { RoomClient } from '../rooms.js';
import { make } from './dom.js';
import { detail, log } from './log.js';
import { network, slowSocket } from './network.js';
import { describeBytes } from './raw.js';

/** @import { Channel } from '../channel.js' */
/** @import { Bytes } from '../frames.js' */
/** @import { Mirror } from '../records.js' */
/** @import { Welcome } from '../room-packets.js' */
/** @import { Draft, Schema } from './form.js' */

/** @typedef {{ label: string, name: string, password: string }} Login The label is what the page calls the player. */

const MAX_NAMES = 256;
const MAX_ROOM_EVENTS = 50;

/** A breakpoint may hold the server for as long as its developer is at lunch. */
const PATIENCE_MILLIS = 24 * 3600_000;

/** One session of one player, with all that it has been told. Another login makes another Player. */
export class Player {
  /** @type {'connecting' | 'online' | 'reconnecting' | 'offline'} */
  state = 'connecting';

  /** @type {Map<string, Channel>} The game's own channels, by name. */
  channels = new Map();

  /** @type {Map<string, Mirror<any>>} */
  mirrors = new Map();

  /** @type {Welcome | null} What the player's latest room has said of its entities, its input and its events. */
  welcome = null;

  /** @type {[string, object][]} Each event's tick and content, the newest first. */
  roomEvents = [];

  /** @type {Draft} */
  inputDraft = {};

  /** @type {Set<string>} */
  #eventNames = new Set();

  /** @type {Set<string>} */
  #roomEventNames = new Set();

  /**
   * Takes over the session that the page had before a reload, or else logs in.
   * @param {Login} login
   * @param {Schema | null} schema Null for a game that is no RecordGame.
   * @param {string} storageKey
   */
  constructor(login, schema, storageKey) {
    const WebSocket = slowSocket((opcode, body) => this.#learn(opcode, body));
    /** @type {import('../client.js').ClientOptions} */
    const options = { transports: ['ws'], WebSocket, resume: true, storageKey, patienceMillis: PATIENCE_MILLIS };
    const client = (this.client = schema ? new RecordClient(options) : new Client(options));
    this.login = login;
    this.room = new RoomClient(client);
    this.room.onjoin = () => this.log('is in the room', `${this.room.roomType}`);
    this.room.onrewind = () => this.log('saw the room go back to its checkpoint');
    this.room.onleave = () => this.log('has left the room');
    if (client instanceof Client) client.onmessage = (bytes) => this.log('heard', describeBytes(bytes), 'event');
    client.onjoin = (channel) => this.#join(channel);
    client.onreconnecting = () => (this.state = 'reconnecting');
    client.onreconnected = () => (this.state = 'online');
    client.ondisconnect = ({ graceful, reason }) => this.#end(graceful ? 'logged out' : 'was disconnected', reason);
    if (client.restore()) this.follow(schema);
    else this.#logIn(schema).catch((error) => this.#end('could not log in', error.message));
  }

  /** @param {Schema | null} schema */
  async #logIn(schema) {
    await this.client.login(this.login.name, this.login.password);
    this.state = 'online';
    this.log('logged in');
    this.follow(schema);
    // Other requests take a guest's id, which only this one reveals.
    if (schema?.requests.GetAccount) this.request('GetAccount', {});
  }

  /** Waits for earlier answers, unless the player has no link. */
  logOut() {
    this.client.logout({ force: this.state !== 'online' });
  }

  /** @type {(summary: string, reason: string | null) => void} */
  #end(summary, reason) {
    this.state = 'offline';
    this.log(summary, reason ?? '', reason ? 'failure' : '');
  }

  /** @type {(summary: string, body?: string, className?: 'event' | 'failure' | '') => HTMLElement} */
  log(summary, body, className) {
    return log(this.login.label, summary, body, className);
  }

  /** @param {Channel} channel */
  #join(channel) {
    this.channels.set(channel.name, channel);
    this.log('joined the channel', channel.name);
    channel.onmessage = (bytes) => this.log(`heard on ${channel.name}`, describeBytes(bytes), 'event');
    channel.onleave = () => this.channels.delete(channel.name) && this.log('left the channel', channel.name);
  }

  /**
   * Makes the player a client of the build that is serving, which a game with versions would otherwise refuse.
   * @param {Schema | null} schema
   */
  follow(schema) {
    const { client } = this;
    if (!schema || !(client instanceof RecordClient) || !client.connected) return;
    const { version, mirrors } = schema;
    if (version > 0) client.request('sgs/version', { version }).catch(() => {}); // The player's next request fails in the same way.
    for (const kind of Object.keys(mirrors)) this.mirrors.set(kind, client.mirror(kind));
  }

  /**
   * The clients listen only by name, and a game need not declare its events and mirrors. So the names
   * are read from each frame before the client gets it.
   * @param {number} opcode
   * @param {Bytes} body
   */
  #learn(opcode, body) {
    if (opcode === Opcode.ROOM && body[0] === PacketType.WELCOME) return this.#enter(readWelcome(new PacketReader(body)));
    const { client } = this;
    const onChannel = opcode === Opcode.CHANNEL_MESSAGE || opcode === Opcode.UNRELIABLE_CHANNEL_MESSAGE;
    if (!(client instanceof RecordClient) || !(onChannel || opcode === Opcode.MESSAGE || opcode === Opcode.UNRELIABLE_MESSAGE)) return;
    const { event, mirror } = parseLeniently(onChannel ? splitField(body)[1] : body);
    if (typeof mirror === 'string' && this.mirrors.size < MAX_NAMES) this.mirrors.set(mirror, client.mirror(mirror));
    if (typeof event === 'string' && isNew(event, this.#eventNames)) client.on(event, (heard) => this.log(`heard ${event}`, JSON.stringify(heard), 'event'));
  }

  /** @param {Welcome} welcome */
  #enter(welcome) {
    if (welcome.roomId !== this.welcome?.roomId) this.roomEvents = [];
    this.welcome = welcome;
    for (const { name } of welcome.events.filter(({ name }) => isNew(name, this.#roomEventNames))) {
      this.room.on(name, (body) => {
        this.roomEvents.unshift([`${Math.floor(this.room.tick)}`, { event: name, body }]);
        this.roomEvents.splice(MAX_ROOM_EVENTS);
      });
    }
  }

  /**
   * @param {string} name
   * @param {unknown} body
   */
  async request(name, body) {
    const outcome = make('div', { className: 'note' }, 'Waiting for the answer…');
    this.log(`sent ${name}`, JSON.stringify(body)).append(outcome);
    const startMillis = performance.now();
    const [className, summary, text] = await /** @type {RecordClient} */ (this.client).request(name, body).then(
      (answer) => ['answer', 'Answered', answer === null ? '' : JSON.stringify(answer)],
      ({ code, message }) => ['failure', `Failed with ${code}`, message],
    );
    outcome.replaceWith(make('div', { className }, `${summary} in ${Math.round(performance.now() - startMillis)} ms `, detail(text)));
  }

  /** Moves the player's room on, and sends the input that they hold. */
  update() {
    this.room.simulateNetwork(network);
    try {
      this.room.update();
    } catch (error) {
      // A swap, or another room, may have made the held input illegal.
      this.room.input = null;
      this.log('stopped sending inputs', String(error), 'failure');
    }
  }
}

/** @type {(name: string, known: Set<string>) => boolean} Also adds the name, if there is room for it. */
const isNew = (name, known) => known.size < MAX_NAMES && known.size < known.add(name).size;

/** @param {Bytes} bytes A channel of the game's own may carry anything. */
function parseLeniently(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes)) ?? {};
  } catch {
    return {};
  }
}
