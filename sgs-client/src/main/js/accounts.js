/** @import { RecordClient } from './records.js' */

/**
 * @typedef {object} Account As the server's io.sgs.accounts.Account.
 * @property {string} id
 * @property {string} displayName
 * @property {boolean} guest
 * @property {string} created
 * @property {{ kind: 'DEVICE' | 'PASSWORD' | 'PROVIDER', name: string, lastUsed: string }[]} credentials
 */

/** With this name, an unknown secret makes a new guest. */
const GUEST = 'sgs/guest';
const DEVICE = 'sgs/device';

/** The server has said no to a login. Its message is for the player. */
export class LoginRefusedError extends Error {
  name = 'LoginRefusedError';

  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    /** What a program tells this refusal by, such as banned or wrong_password. */
    this.code = code;
  }
}

/**
 * Splits the reason of a session's end. Accounts give the codes banned, deleted and password_reset.
 * @param {string | null} reason
 * @returns {{ code: string | null, message: string }}
 */
export function readReason(reason) {
  const parts = /^\[([\w.-]+)] (.*)$/s.exec(reason ?? '');
  return parts ? { code: parts[1], message: parts[2] } : { code: null, message: reason ?? '' };
}

/**
 * Logs a client in to a game that includes Accounts.REQUESTS, and keeps the device's secret. Requests
 * that need no such secret, such as Register, go through the client itself. Each login first leaves any
 * session that the client has.
 */
export class AccountClient {
  #client;
  #storage;
  #key;

  /**
   * @param {RecordClient<any>} client
   * @param {string} game Names the secret in the storage, which all the pages of a site share. Never change it.
   * @param {Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>} [storage]
   */
  constructor(client, game, storage = globalThis.localStorage) {
    if (typeof game !== 'string') throw new TypeError("Give the game's name, under which the device's secret is kept.");
    if (!storage?.getItem) throw new TypeError('This platform has no localStorage. Give a storage as the third argument.');
    this.#client = client;
    this.#storage = storage;
    this.#key = `sgs.device/${game}`;
  }

  /**
   * Logs in with a login name and a password, and leaves the device's own player as it is. With neither,
   * it logs in as that player, or if there is none, as a new guest. If the device has been unlinked, that
   * fails once with unknown_device, so that the game can ask for a password.
   * @param {string} [name]
   * @param {string} [password]
   * @returns {Promise<Account>}
   */
  async login(name, password) {
    if (name !== undefined) return this.#login(name, password);
    // A new secret is saved first, so that a login whose answer is lost can be repeated.
    const saved = this.#read() ?? this.#write(GUEST, newSecret());
    try {
      const account = await this.#login(saved.name, saved.secret);
      this.#write(DEVICE, saved.secret);
      return account;
    } catch (error) {
      if (error instanceof LoginRefusedError && error.code === 'unknown_device') this.#storage.removeItem(this.#key);
      throw error;
    }
  }

  /**
   * Logs in with an identity provider's token. A user who is new to the game gets an account.
   * @param {string} token
   */
  loginWithToken(token) {
    return this.#login('', token);
  }

  /**
   * Makes the logged-in player this device's player, for login(). If that was a guest, the guest cannot log in again.
   * @returns {Promise<Account>}
   */
  async remember() {
    const before = this.#read();
    const secret = newSecret();
    await this.#client.request('LinkDevice', { secret });
    this.#write(DEVICE, secret);
    await this.#unlink(before);
    return this.#client.request('GetAccount');
  }

  /**
   * Unlinks this device, if it is the logged-in player's, and logs out. For a guest, it fails with last_credential,
   * and the session goes on.
   */
  async signOut() {
    if (await this.#unlink(this.#read())) this.#storage.removeItem(this.#key);
    await this.#client.leave();
  }

  /**
   * Resolves with false if there is no secret, or it is another player's.
   * @param {{ secret: string } | null} saved
   */
  async #unlink(saved) {
    try {
      return saved !== null && Boolean(await this.#client.request('UnlinkDevice', { secret: saved.secret }));
    } catch (error) {
      if (/** @type {{ code?: string }} */ (error).code === 'taken') return false;
      throw error;
    }
  }

  /**
   * Changes the password. The player's other devices must then log in with the new one.
   * @param {string} password
   * @param {string} newPassword
   * @returns {Promise<Account>}
   */
  changePassword(password, newPassword) {
    return this.#client.request('ChangePassword', { password, newPassword, deviceSecret: this.#read()?.secret });
  }

  /**
   * @param {string} name
   * @param {string} [password]
   * @returns {Promise<Account>}
   */
  async #login(name, password) {
    await this.#client.leave();
    try {
      await this.#client.login(name, password);
    } catch (error) {
      const { code, message } = readReason(/** @type {Error} */ (error).message);
      throw code === null ? error : new LoginRefusedError(code, message);
    }
    return this.#client.request('GetAccount');
  }

  #read() {
    const [name, secret] = this.#storage.getItem(this.#key)?.split(' ') ?? [];
    return secret ? { name, secret } : null;
  }

  /**
   * @param {string} name
   * @param {string} secret
   */
  #write(name, secret) {
    this.#storage.setItem(this.#key, `${name} ${secret}`);
    return { name, secret };
  }
}

function newSecret() {
  return Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
