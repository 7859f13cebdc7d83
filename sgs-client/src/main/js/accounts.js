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
 * Logs a client in to a game that includes Accounts.REQUESTS, and keeps the device's secret. Requests
 * that need no such secret, such as Register, go through the client itself.
 */
export class AccountClient {
  #client;
  #storage;
  #key;

  /**
   * @param {RecordClient<any>} client
   * @param {{ storage?: Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>, key?: string }} [options] Where the secret is kept.
   */
  constructor(client, { storage = globalThis.localStorage, key = 'sgs.device' } = {}) {
    if (!storage?.getItem) throw new TypeError('This platform has no localStorage. Give the option storage.');
    this.#client = client;
    this.#storage = storage;
    this.#key = key;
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
    const secret = newSecret();
    const account = await this.#client.request('LinkDevice', { secret });
    this.#write(DEVICE, secret);
    return account;
  }

  /**
   * Unlinks this device, and deletes its secret. For a guest, it fails with last_credential. The session goes on.
   * @returns {Promise<Account>}
   */
  async forget() {
    const secret = this.#read()?.secret;
    const account = await (secret ? this.#client.request('UnlinkDevice', { secret }) : this.#client.request('GetAccount'));
    this.#storage.removeItem(this.#key);
    return account;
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
    try {
      await this.#client.login(name, password);
    } catch (error) {
      const reason = /^\[([\w.-]+)] (.*)$/s.exec(/** @type {Error} */ (error).message);
      throw reason ? new LoginRefusedError(reason[1], reason[2]) : error;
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
