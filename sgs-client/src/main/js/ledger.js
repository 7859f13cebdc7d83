import { Opcode, RESUME_VERSION, concat, frame, fromBase64, int, long, toBase64 } from './frames.js';

/** @import { Bytes } from './frames.js' */
/** @typedef {ReturnType<Ledger['save']>} SavedLedger */

/** How far a resumable session has come in each direction: all that it takes to resume it. */
export class Ledger {
  position = 0n;
  receivedSince = 0;
  unhandledBytes = 0;
  #handled = 0;

  /** @type {Bytes[]} The reliable frames that the server has not handled. */
  unhandled = [];

  /**
   * @param {Bytes} key
   * @param {number} graceMillis
   */
  constructor(key, graceMillis) {
    this.key = key;
    this.graceMillis = graceMillis;
  }

  /** @param {Bytes} bytes A frame. */
  keep(bytes) {
    this.unhandled.push(bytes);
    this.unhandledBytes += bytes.length;
  }

  /** @param {bigint} count How many of the session's frames the server has handled. */
  handledThrough(count) {
    const more = Number(count) - this.#handled;
    if (more < 0 || more > this.unhandled.length) throw new Error(`It cannot have handled ${count} messages.`);
    for (const bytes of this.unhandled.splice(0, more)) this.unhandledBytes -= bytes.length;
    this.#handled += more;
  }

  request() {
    return frame(Opcode.RESUME, [RESUME_VERSION], long(this.position), int(this.receivedSince), long(BigInt(this.#handled)), this.key);
  }

  save() {
    return {
      key: toBase64(this.key),
      graceMillis: this.graceMillis,
      position: String(this.position),
      receivedSince: this.receivedSince,
      handled: this.#handled,
      unhandled: toBase64(concat(this.unhandled)),
    };
  }

  /** @param {SavedLedger} saved */
  static restore(saved) {
    const ledger = new Ledger(fromBase64(saved.key), saved.graceMillis);
    ledger.position = BigInt(saved.position);
    ledger.receivedSince = saved.receivedSince;
    ledger.#handled = Number(BigInt(saved.handled));
    const frames = fromBase64(saved.unhandled);
    for (let at = 0; at < frames.length; ) ledger.keep(frames.subarray(at, (at += 2 + ((frames[at] << 8) | frames[at + 1]))));
    return ledger;
  }
}
