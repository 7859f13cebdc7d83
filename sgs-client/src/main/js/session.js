import { Channel } from './channel.js';
import { FrameReader, Opcode, frame, splitField, splitString } from './frames.js';
import { describe } from './link.js';

/** @import { Client } from './client.js' */
/** @import { Transport } from './connect.js' */
/** @import { Bytes } from './frames.js' */
/** @import { Link } from './link.js' */

const MAX_UNSENT_BYTES = 8 << 20;

export const NOT_CONNECTED = 'This client is not connected. Log in first.';

/** One login, from connecting to its last callback. It turns the server's frames into callbacks. */
export class Session {
  /** @type {'connecting' | 'open' | 'leaving' | 'over'} */
  state = 'connecting';

  /** @type {Transport | null} */
  transport = null;

  #client;
  #login;
  #reader = new FrameReader();
  #over = new AbortController();

  /** @type {Link | null} */
  #link = null;

  /** @type {Map<string, Channel>} */
  #channels = new Map();

  // Whatever arrives behind the acceptance waits here until the caller of login has had its turn.
  /** @type {(() => void)[] | null} */
  #deferred = null;

  /**
   * @param {Client} client
   * @param {{ resolve: () => void, reject: (error: Error) => void }} login
   */
  constructor(client, login) {
    this.#client = client;
    this.#login = login;
  }

  get signal() {
    return this.#over.signal;
  }

  /**
   * @param {{ link: Link, transport: Transport }} connection
   * @param {Bytes} greeting
   */
  attach({ link, transport }, greeting) {
    if (this.state === 'over') return link.close();
    this.#link = link;
    this.transport = transport;
    link.send(greeting);
  }

  /** @param {Bytes} bytes A frame. */
  write(bytes) {
    if (this.state === 'leaving') return;
    if (this.state !== 'open' || !this.#link) throw new Error(NOT_CONNECTED);
    if (this.#link.unsentBytes() + bytes.length > MAX_UNSENT_BYTES) {
      throw new RangeError('The server has yet to take 8 MiB. This message was not sent; send it again later.');
    }
    this.#link.send(bytes);
  }

  logout() {
    if (this.state === 'connecting') {
      this.#end(false, 'The login was cancelled.');
    } else if (this.state === 'open') {
      this.state = 'leaving';
      this.#link?.send(frame(Opcode.LOGOUT));
    }
  }

  /** @param {Bytes} bytes */
  receive(bytes) {
    try {
      for (const [opcode, body] of this.#reader.read(bytes)) this.#inTurn(() => this.#handle(opcode, body));
    } catch (error) {
      this.fail(`The server broke the protocol. ${describe(error)}`);
    }
  }

  /** @param {string} reason */
  fail(reason) {
    this.#inTurn(() => this.#end(false, reason));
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
      this.#end(false, `The server broke the protocol. ${describe(error)}`);
    }
  }

  /**
   * @param {number} opcode
   * @param {Bytes} body
   */
  #handle(opcode, body) {
    switch (opcode) {
      case Opcode.LOGIN_ACCEPTED:
        return this.#accepted();
      case Opcode.LOGIN_REFUSED:
      case Opcode.DISCONNECTED:
        return this.#end(false, splitString(body)[0]);
      case Opcode.LOGGED_OUT:
        return this.#end(true, null);
      case Opcode.MESSAGE:
        return tell(() => this.#client.onmessage?.(body.slice()));
      case Opcode.JOINED:
        return this.#join(...splitString(body));
      case Opcode.LEFT:
        return this.#leave(body.join());
      case Opcode.CHANNEL_MESSAGE: {
        const [id, message] = splitField(body);
        return tell(() => this.#channels.get(id.join())?.onmessage?.(message.slice()));
      }
      default:
        throw new Error(`Opcode 0x${opcode.toString(16)} was not expected.`);
    }
  }

  #accepted() {
    this.state = 'open';
    this.#login.resolve();
    /** @type {(() => void)[]} */
    const deferred = (this.#deferred = []);
    setTimeout(() => {
      this.#deferred = null;
      deferred.forEach((step) => this.#inTurn(step));
    });
  }

  /**
   * @param {string} name
   * @param {Bytes} id
   */
  #join(name, id) {
    const key = id.join();
    const channel = new Channel(name, id.slice(), (bytes) => {
      if (this.#channels.get(key) !== channel) throw new Error('This client has left that channel.');
      this.write(bytes);
    });
    this.#channels.set(key, channel);
    tell(() => this.#client.onjoin?.(channel));
  }

  /** @param {string} key */
  #leave(key) {
    const channel = this.#channels.get(key);
    this.#channels.delete(key);
    tell(() => channel?.onleave?.());
  }

  /**
   * @param {boolean} graceful
   * @param {string | null} reason
   */
  #end(graceful, reason) {
    const wasAccepted = this.state !== 'connecting';
    this.state = 'over';
    this.#over.abort();
    this.#link?.close();
    [...this.#channels.keys()].forEach((key) => this.#leave(key));
    if (wasAccepted) tell(() => this.#client.ondisconnect?.({ graceful, reason }));
    else this.#login.reject(new Error(reason ?? 'The login failed.'));
  }
}

/**
 * A callback that throws is reported as any uncaught error is, and the session goes on.
 * @param {() => void} callback
 */
function tell(callback) {
  try {
    callback();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
