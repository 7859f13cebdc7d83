import { Channel } from './channel.js';
import { FrameReader, Opcode, channelKey, frame, makeUnreliable, splitField, splitString, view } from './frames.js';
import { handOver, takeBack } from './handover.js';
import { Itinerary, readServers } from './itinerary.js';
import { Ledger } from './ledger.js';
import { describe } from './link.js';
import { Resumer } from './resumer.js';
import { ROOM_LINK } from './room-link.js';

/** @import { Client } from './client.js' */
/** @import { Opened, Transport, Try } from './connect.js' */
/** @import { Bytes } from './frames.js' */
/** @import { Handover } from './handover.js' */
/** @import { Server } from './itinerary.js' */
/** @import { Link, LinkOptions } from './link.js' */
/** @import { ResumeOptions } from './resumer.js' */
/** @import { TransportChoice } from './transport-choice.js' */
/** @typedef {Pick<LinkOptions, 'signal' | 'onbytes' | 'ondatagram' | 'onend'>} DialOptions */
/** @typedef {(server: Server, tries: Try[], options: DialOptions) => Promise<Opened>} Dial */

const MAX_UNSENT_BYTES = 8 << 20;
const MAX_REDIRECTS = 16;

/** @type {number[]} */
const COUNTED = [Opcode.MESSAGE, Opcode.CHANNEL_MESSAGE, Opcode.JOINED, Opcode.LEFT];

/** The types of the packets of rooms that may be lost. */
const ROOM_INPUT = 2;
const ROOM_STATE = 4;

export const NOT_CONNECTED = 'This client is not connected. Log in first.';

/** One login, to its last callback, over one link at a time. It turns the server's frames into callbacks. */
export class Session {
  /** @type {'connecting' | 'open' | 'reconnecting' | 'over'} */
  state = 'connecting';

  /** @type {Transport | null} */
  transport = null;

  #client;
  #dial;
  #choice;
  #resuming;
  #servers = new Itinerary();
  #redirects = 0;
  #leaving = false;
  #over = new AbortController();

  /** @type {{ resolve: () => void, reject: (error: Error) => void } | null} */
  #login = null;

  /** @type {Bytes | null} Kept until the login is answered, in case it is redirected. */
  #loginFrame = null;

  /** @type {Link | null} */
  #link = null;

  /** Aborted when the link, or the try at one, is given up. Nothing more is heard from it then. */
  #linkWanted = new AbortController();

  /** @type {(() => void) | null} Ends the wait for, or the try at, a better transport than the link's. */
  #stopMovingUp = null;

  /** @type {Resumer | null} Set once the server has agreed that the session is resumable. */
  #resumer = null;

  /** @type {{ storageKey: string, stored: string | null } | null} Set while the page is away. */
  #away = null;

  /** @type {Map<string, { channel: Channel, id: Bytes }>} */
  #channels = new Map();

  // Whatever arrives behind the acceptance waits here until the caller of login has had its turn.
  /** @type {(() => void)[] | null} */
  #deferred = null;

  /**
   * @param {Client} client
   * @param {Dial} dial
   * @param {TransportChoice} choice
   * @param {ResumeOptions | null} resuming
   */
  constructor(client, dial, choice, resuming) {
    this.#client = client;
    this.#dial = dial;
    this.#choice = choice;
    this.#resuming = resuming;
  }

  /**
   * @param {Bytes} greeting
   * @param {{ resolve: () => void, reject: (error: Error) => void }} login
   */
  logIn(greeting, login) {
    this.#login = login;
    this.#loginFrame = greeting;
    this.#connect(greeting);
  }

  /** @param {Handover} saved */
  restore({ ledger, servers, channels }) {
    this.#servers = servers;
    this.#makeResumable(ledger).retryLater('');
    this.state = 'reconnecting';
    this.#inTurn(() => tell(() => this.#client.onreconnecting?.()));
    for (const { name, id } of channels) this.#inTurn(() => this.#join(name, id));
  }

  /** @param {Bytes} greeting */
  #connect(greeting) {
    const { signal } = (this.#linkWanted = new AbortController());
    this.#dial(this.#servers.current, this.#choice.toConnect(), this.#listenUntil(signal)).then(
      (opened) => (signal.aborted ? opened.link.close() : this.#greet(opened, greeting)),
      (error) => this.#inTurn(() => signal.aborted || this.#unreachable(error)),
    );
  }

  /**
   * @param {AbortSignal} signal
   * @returns {DialOptions} What takes in the events of one link.
   */
  #listenUntil(signal) {
    const inTurn = (/** @type {() => void} */ step) => this.#inTurn(() => signal.aborted || step());
    const onend = (/** @type {string} */ reason) => inTurn(() => this.#lost(reason));
    const reader = new FrameReader();
    const onbytes = (/** @type {Bytes} */ bytes) => {
      if (bytes.length > 0 && !signal.aborted) this.#resumer?.heard();
      try {
        for (const [opcode, body] of reader.read(bytes)) inTurn(() => this.#handle(opcode, body));
      } catch (error) {
        inTurn(() => this.#broken(error));
      }
    };
    /** @type {DialOptions['ondatagram']} A datagram is no sign of life, since the stream may be stuck while datagrams pass. */
    const ondatagram = (opcode, body) => inTurn(() => this.#handleDatagram(opcode, body));
    return { signal, onbytes, ondatagram, onend };
  }

  /**
   * @param {Opened} opened
   * @param {Bytes} greeting
   */
  #greet({ link, transport }, greeting) {
    this.#link = link;
    this.transport = transport;
    this.#resumer?.watchLink();
    link.send(greeting);
  }

  /** The server has taken the session on the present link. */
  #linked() {
    this.state = 'open';
    this.#servers.linked();
    if (this.transport) this.#choice.worked(this.transport);
    this.#moveUpLater();
    this.#client[ROOM_LINK].linked((packet) => {
      const bytes = frame(Opcode.ROOM, packet);
      if (this.#leaving || (packet[0] === ROOM_INPUT && this.#link?.sendDatagram?.(bytes))) return;
      if ((this.#link?.unsentBytes() ?? 0) < MAX_UNSENT_BYTES) this.#send(bytes);
    });
  }

  /** Tries the better transports beside the present link, which a failure leaves as it is. */
  #moveUpLater() {
    const ledger = this.#resumer?.ledger;
    const tries = this.#choice.toMoveUp();
    if (!ledger || tries.length === 0 || this.#leaving) return;
    const wanted = new AbortController();
    const timer = setTimeout(() => {
      this.#dial(this.#servers.current, tries, this.#listenUntil(wanted.signal)).then(
        (opened) => (wanted.signal.aborted ? opened.link.close() : this.#moveTo(opened, wanted, ledger)),
        () => wanted.signal.aborted || this.#moveUpLater(),
      );
    }, this.#choice.nextMoveUpMillis());
    this.#stopMovingUp = () => {
      clearTimeout(timer);
      wanted.abort();
    };
  }

  /**
   * A move is a cut and a resume with no wait between them, so the ledger keeps it from losing or
   * repeating anything.
   * @param {Opened} opened
   * @param {AbortController} wanted That of the new link.
   * @param {Ledger} ledger
   */
  #moveTo(opened, wanted, ledger) {
    this.#stopMovingUp = null;
    this.#hangUp();
    this.#linkWanted = wanted;
    this.state = 'reconnecting';
    this.#greet(opened, ledger.request());
    tell(() => this.#client.onreconnecting?.());
  }

  /**
   * A node that a redirect named has had no login, and the next redirect may name a live one.
   * @param {Error} error
   */
  #unreachable({ message, cause }) {
    if (!this.#loginFrame || this.#servers.current === null || this.#redirects >= MAX_REDIRECTS) return this.#lost(message, cause);
    this.#hangUp();
    this.#servers.current = null;
    this.#connect(this.#loginFrame);
  }

  #hangUp() {
    this.#stopMovingUp?.();
    this.#linkWanted.abort();
    this.#link?.close();
    this.#link = null;
    this.#client[ROOM_LINK].unlinked(this.state === 'over');
  }

  /**
   * @param {Bytes} bytes A message's frame.
   * @param {boolean} reliable
   */
  write(bytes, reliable) {
    if (this.state === 'connecting' || this.state === 'over') throw new Error(NOT_CONNECTED);
    if (this.#leaving) return;
    if (!reliable && this.state === 'open' && this.#link?.sendDatagram?.(makeUnreliable(bytes.slice()))) return;
    const ledger = reliable ? this.#resumer?.ledger : null;
    if ((ledger?.unhandledBytes ?? this.#link?.unsentBytes() ?? 0) + bytes.length > MAX_UNSENT_BYTES) {
      if (!reliable) return;
      throw new RangeError('The server has yet to take 8 MiB. This message was not sent; send it again later.');
    }
    ledger?.keep(bytes);
    this.#resumer?.acknowledge();
    this.#send(this.#resumer && !reliable ? makeUnreliable(bytes) : bytes);
    this.#saveIfAway(); // The page's own pagehide listener may follow ours.
  }

  /** @param {Bytes} bytes */
  #send(bytes) {
    if (this.state === 'open') this.#link?.send(bytes);
  }

  /** @param {boolean} force */
  logout(force) {
    if (this.state === 'over') return;
    if (this.state === 'connecting') return this.#end(false, 'The login was cancelled.');
    if (!this.#leaving) this.#send(frame(Opcode.LOGOUT));
    this.#leaving = true;
    this.#stopMovingUp?.(); // A move could lose the server's answer.
    if (this.#away) takeBack(this.#away.storageKey, this.#away.stored);
    if (force || this.#away) this.#end(false, 'The client closed the connection.');
  }

  /** @param {() => void} step */
  #inTurn(step) {
    if (this.#deferred) {
      this.#deferred.push(step);
      return;
    }
    try {
      if (this.state !== 'over') step();
    } catch (error) {
      this.#broken(error);
    }
  }

  /**
   * @param {number} opcode
   * @param {Bytes} body
   */
  #handle(opcode, body) {
    const refusal = this.state === 'connecting' ? Opcode.LOGIN_REFUSED : Opcode.RESUME_REFUSED;
    if (opcode === Opcode.DISCONNECTED || (opcode === refusal && this.state !== 'open')) return this.#end(false, splitString(body)[0]);
    if (this.state === 'connecting') return opcode === Opcode.LOGIN_REDIRECT ? this.#redirect(body) : this.#accepted(opcode, body);
    if (this.#resumer && (opcode === Opcode.NODES || opcode === Opcode.MOVE)) {
      this.#servers.others = readServers(body);
      if (opcode === Opcode.MOVE) this.#move();
      return;
    }
    if (this.state === 'reconnecting') return this.#resumed(opcode, body);
    if (opcode === Opcode.PROGRESS && this.#resumer) return this.#resumer.progress(body);
    if (COUNTED.includes(opcode)) this.#resumer?.count(body);
    switch (opcode) {
      case Opcode.LOGGED_OUT:
        return this.#end(true, null);
      case Opcode.MESSAGE:
      case Opcode.UNRELIABLE_MESSAGE:
        return tell(() => this.#client.onmessage?.(body.slice()));
      case Opcode.ROOM:
        return this.#client[ROOM_LINK].received(body.slice());
      case Opcode.JOINED:
        return this.#join(...splitString(body));
      case Opcode.LEFT:
        return this.#leave(channelKey(body));
      case Opcode.CHANNEL_MESSAGE:
      case Opcode.UNRELIABLE_CHANNEL_MESSAGE: {
        const [id, message] = splitField(body);
        const joined = this.#channels.get(channelKey(id));
        return tell(() => joined?.channel.onmessage?.(message.slice()));
      }
      default:
        throw unexpected(opcode);
    }
  }

  /**
   * A datagram may overtake the answer to a login, or the join of its channel, and is then dropped.
   * @param {number} opcode
   * @param {Bytes} body
   */
  #handleDatagram(opcode, body) {
    const isMessage = opcode === Opcode.UNRELIABLE_MESSAGE || opcode === Opcode.UNRELIABLE_CHANNEL_MESSAGE;
    if (!isMessage && !(opcode === Opcode.ROOM && body[0] === ROOM_STATE)) throw unexpected(opcode);
    if (this.state === 'open') this.#handle(opcode, body);
  }

  /** @param {Bytes} body */
  #redirect(body) {
    if (++this.#redirects > MAX_REDIRECTS) return this.#end(false, `The login was redirected more than ${MAX_REDIRECTS} times.`);
    const [server] = readServers(body);
    if (!server || !this.#loginFrame) throw unexpected(Opcode.LOGIN_REDIRECT);
    this.#hangUp();
    this.#servers.current = server;
    this.#connect(this.#loginFrame);
  }

  /**
   * @param {number} opcode
   * @param {Bytes} body
   */
  #accepted(opcode, body) {
    if (opcode === Opcode.RESUMABLE_ACCEPTED) this.#makeResumable(new Ledger(body.slice(4), view(body).getUint32(0))).watchLink();
    else if (opcode !== Opcode.LOGIN_ACCEPTED) throw unexpected(opcode);
    this.#loginFrame = null;
    this.#linked();
    this.#login?.resolve();
    /** @type {(() => void)[]} */
    const deferred = (this.#deferred = []);
    setTimeout(() => {
      this.#deferred = null;
      deferred.forEach((step) => this.#inTurn(step));
    });
  }

  /** @param {Ledger} ledger */
  #makeResumable(ledger) {
    if (!this.#resuming) throw unexpected(Opcode.RESUMABLE_ACCEPTED);
    const { storageKey } = this.#resuming;
    if (storageKey !== undefined) {
      const { signal } = this.#over;
      globalThis.addEventListener?.('pagehide', () => this.#leavePage(storageKey), { signal });
      globalThis.addEventListener?.('pageshow', () => this.#returnToPage(), { signal });
    }
    return (this.#resumer = new Resumer(ledger, this.#resuming, {
      send: (bytes) => this.#send(bytes),
      leaveServer: (reason) => this.#leaveServer(reason),
      reconnect: () => {
        this.#servers.advance();
        this.#connect(ledger.request());
      },
      giveUp: (reason) => this.#end(false, reason),
    }));
  }

  /**
   * @param {number} opcode
   * @param {Bytes} body
   */
  #resumed(opcode, body) {
    if (opcode !== Opcode.RESUMED || !this.#resumer) throw unexpected(opcode);
    this.#resumer.resumed(body);
    this.#linked();
    this.#resumer.acknowledge();
    this.#resumer.ledger.unhandled.forEach((bytes) => this.#send(bytes));
    if (this.#leaving) this.#send(frame(Opcode.LOGOUT));
    tell(() => this.#client.onreconnected?.());
  }

  /**
   * Play is held until the session is at the named node, so the first try starts at once. A node that
   * turns a try away gets the usual delay, or two such nodes would keep the client spinning.
   */
  #move() {
    const atOnce = this.state === 'open' && this.#servers.others.length > 0;
    this.#leaveServer('The server sent the session to another node.');
    if (atOnce && this.state === 'reconnecting') this.#resumer?.retryNow();
  }

  /** @param {string} reason Why any other server is a better bet than this one. */
  #leaveServer(reason) {
    // A try that fails must not start the round again, or it might never reach the last server.
    if (this.state === 'open') this.#servers.avoidCurrent();
    this.#lost(reason);
  }

  /**
   * @param {string} reason Why the link has ended, or could not be made.
   * @param {unknown} [cause]
   */
  #lost(reason, cause) {
    if (!this.#resumer) return this.#end(false, reason, cause);
    this.#hangUp();
    this.#resumer.retryLater(reason);
    if (this.state === 'open') {
      this.state = 'reconnecting';
      tell(() => this.#client.onreconnecting?.());
    }
  }

  /**
   * While the server is away, something else may be answering in its place.
   * @param {unknown} error
   */
  #broken(error) {
    const reason = `The server broke the protocol. ${describe(error)}`;
    if (this.state === 'reconnecting') return this.#lost(reason);
    // Without a logout, the server would wait for a client that is not coming back.
    if (this.#resumer && !this.#leaving) this.#send(frame(Opcode.LOGOUT));
    this.#end(false, reason);
  }

  /** @param {string} storageKey */
  #leavePage(storageKey) {
    this.#lost('The page was closed.');
    if (this.#leaving) return;
    this.#resumer?.stop();
    this.#away = { storageKey, stored: null };
    this.#saveIfAway();
  }

  #saveIfAway() {
    if (!this.#away || !this.#resumer) return;
    const channels = [...this.#channels.values()].map(({ channel, id }) => ({ name: channel.name, id }));
    this.#away.stored = handOver(this.#away.storageKey, { ledger: this.#resumer.ledger, servers: this.#servers, channels });
  }

  #returnToPage() {
    if (!this.#away) return;
    const { storageKey, stored } = this.#away;
    this.#away = null;
    if (takeBack(storageKey, stored)) this.#resumer?.retryLater('');
    else this.#end(false, 'Another page has taken the session over.');
  }

  /**
   * @param {string} name
   * @param {Bytes} borrowedId
   */
  #join(name, borrowedId) {
    const id = borrowedId.slice();
    const key = channelKey(id);
    if (this.#channels.has(key)) return;
    const channel = new Channel(name, id, (bytes, reliable) => {
      if (this.#channels.get(key)?.channel !== channel) throw new Error('This client has left that channel.');
      this.write(bytes, reliable);
    });
    this.#channels.set(key, { channel, id });
    tell(() => this.#client.onjoin?.(channel));
  }

  /** @param {string} key */
  #leave(key) {
    const channel = this.#channels.get(key)?.channel;
    this.#channels.delete(key);
    tell(() => channel?.onleave?.());
  }

  /**
   * @param {boolean} graceful
   * @param {string | null} reason
   * @param {unknown} [cause] Details for the error of a failed login.
   */
  #end(graceful, reason, cause) {
    const wasAccepted = this.state !== 'connecting';
    this.state = 'over';
    this.#loginFrame = null;
    this.#over.abort();
    this.#hangUp();
    this.#resumer?.stop();
    [...this.#channels.keys()].forEach((key) => this.#leave(key));
    if (wasAccepted) tell(() => this.#client.ondisconnect?.({ graceful, reason }));
    else this.#login?.reject(new Error(reason ?? 'The login failed.', cause ? { cause } : {}));
  }
}

/** @param {number} opcode */
const unexpected = (opcode) => new Error(`Opcode 0x${opcode.toString(16)} was not expected.`);

/**
 * A callback that throws is reported as any uncaught error is, and the session goes on.
 * @param {() => void} callback
 */
export function tell(callback) {
  try {
    callback();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
