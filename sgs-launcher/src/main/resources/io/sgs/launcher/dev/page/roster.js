// The playground's players: the form that adds them, their list, and the one that is chosen.

import { button, byId, make, setText } from './dom.js';
import { chooseInLog } from './log.js';
import { Player } from './player.js';
import { mapChildren } from './tables.js';

/** @import { Schema } from './form.js' */
/** @import { Login } from './player.js' */
/** @import { Status } from './server.js' */

const MAX_PLAYERS = 100;
const NAMES = ['ann', 'bob', 'cat', 'dan', 'eve', 'fay', 'gus', 'hal', 'ivy', 'joe', 'kim', 'lee'];
const NOTES = {
  name: 'The game accepts any name.',
  password: 'A first login creates its account if sgs.auth.password.register is on.',
  accounts: 'With no password, the player is a guest, whom this browser remembers by that name.',
  other: "Give what the game's authenticator expects. A token goes in the password.",
};

export class Roster {
  /** @type {Map<string, Player>} By label. */
  players = new Map();

  #chosenLabel = '';
  #storageKey;
  #status;
  #schema;

  /**
   * Brings back the players that this tab had before a reload.
   * @param {Status} status
   * @param {Schema | null} schema
   */
  constructor(status, schema) {
    this.#storageKey = `sgs.playground/${status.name}`;
    this.#status = status;
    this.#schema = schema;
    this.follow(status, schema);
    for (const login of JSON.parse(sessionStorage.getItem(this.#storageKey) ?? '[]')) this.#logIn(login);
    this.#choose([...this.players.keys()][0] ?? '');
    byId('add').querySelector('button').disabled = false;
    byId('add').onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#add(byId('name').value, byId('password').value, byId('count').valueAsNumber);
      byId('name').value = '';
    };
  }

  get chosen() {
    return this.players.get(this.#chosenLabel);
  }

  /**
   * Takes in a swap or a restart. In a fresh world, or in another sort of game, everyone logs in again.
   * @param {Status} status
   * @param {Schema | null} schema
   */
  follow(status, schema) {
    const afresh = status.world !== this.#status.world || !schema !== !this.#schema;
    this.#status = status;
    this.#schema = schema;
    byId('secret').hidden = status.login === 'name';
    byId('password').required = status.login === 'password';
    setText(byId('login-note'), NOTES[status.login]);
    for (const player of [...this.players.values()]) {
      if (afresh) this.#logIn(player.login);
      else player.follow(schema);
    }
  }

  /** @type {(name: string, password: string, count: number) => void} */
  #add(name, password, count) {
    const numbered = Array.from({ length: MAX_PLAYERS }, (_, i) => `${name || 'player'}${i + 1}`);
    const unused = [...(name ? [] : NAMES), ...numbered].filter((label) => !this.players.has(label));
    const labels = name && count === 1 ? [name] : unused.slice(0, count);
    if (new Set([...this.players.keys(), ...labels]).size > MAX_PLAYERS || labels.length < count) {
      return setText(byId('login-note'), `A playground holds ${MAX_PLAYERS} players. Remove some, or add fewer.`);
    }
    const guests = this.#status.login === 'accounts' && !password;
    for (const label of labels.filter((label) => !this.players.get(label)?.client.connected)) {
      this.#logIn(guests ? { label, name: 'sgs/guest', password: this.#guestSecret(label) } : { label, name: label, password });
    }
    this.#choose(labels[0]);
  }

  /** @param {string} label */
  #guestSecret(label) {
    const key = `${this.#storageKey}/guest/${label}`;
    const secret = localStorage.getItem(key) ?? crypto.randomUUID();
    localStorage.setItem(key, secret);
    return secret;
  }

  /** @param {Login} login */
  #logIn(login) {
    this.players.get(login.label)?.client.logout({ force: true });
    this.players.set(login.label, new Player(login, this.#schema, `${this.#storageKey}/session/${login.label}`));
    this.#save();
  }

  /** @param {string} label */
  #remove(label) {
    this.players.get(label)?.logOut();
    this.players.delete(label);
    this.#save();
    if (!this.chosen) this.#choose([...this.players.keys()][0] ?? '');
  }

  #save() {
    sessionStorage.setItem(this.#storageKey, JSON.stringify([...this.players.values()].map(({ login }) => login)));
  }

  /** @param {string} label */
  #choose(label) {
    this.#chosenLabel = label;
    chooseInLog(label);
  }

  show() {
    const create = () => make('li', {}, button('', () => {}, 'choose'), button('', () => {}), button('×', () => {}));
    mapChildren(byId('players'), [...this.players.values()], create, ({ children: [choose, toggle, remove] }, player) => {
      const { login, state } = player;
      const { label } = login;
      setText(choose, label);
      setText(toggle, state === 'offline' ? 'Log in' : 'Log out');
      choose.dataset.state = state;
      Object.assign(choose, { title: state, ariaPressed: label === this.#chosenLabel, onclick: () => this.#choose(label) });
      toggle.onclick = () => (state === 'offline' ? this.#logIn(login) : player.logOut());
      Object.assign(remove, { ariaLabel: `Remove ${label}`, onclick: () => this.#remove(label) });
    });
  }
}
