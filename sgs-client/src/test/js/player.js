import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { Client } from '../../main/js/client.js';

export const url = process.env.SGS_URL;
export const text = (bytes) => new TextDecoder().decode(bytes);

/** Has ResumingClientsTest do something to its proxy or its server. A number is a seed for cuts. */
export const order = (what) => fetch(`${process.env.SGS_ORDERS}/${what}`);

export async function launchChromium() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim() });
}

/** A client whose callbacks become a list of events to wait on. */
export class Player {
  #events = [];
  #wake = () => {};

  constructor(options) {
    this.client = new Client({ url, ...options });
    this.client.onmessage = (bytes) => this.#add(`message ${text(bytes)}`);
    this.client.ondisconnect = ({ graceful, reason }) => {
      this.reason = reason;
      this.#add(`disconnected ${graceful}`);
    };
    this.client.onreconnecting = () => this.#add('reconnecting');
    this.client.onreconnected = () => this.#add('reconnected');
    this.client.onjoin = (channel) => {
      this.channel = channel;
      channel.onmessage = (bytes) => this.#add(`${channel.name} ${text(bytes)}`);
      channel.onleave = () => this.#add(`left ${channel.name}`);
      this.#add(`joined ${channel.name}`);
    };
  }

  static async join(name, options) {
    const player = new Player(options);
    await player.client.login(name);
    await player.expect('joined lobby');
    return player;
  }

  #add(event) {
    this.#events.push(event);
    this.#wake();
  }

  async expect(...events) {
    for (const event of events) {
      if (this.#events.length === 0) await new Promise((resolve) => (this.#wake = resolve));
      assert.equal(this.#events.shift(), event);
    }
  }

  async leave() {
    this.client.logout();
    await this.expect('left lobby', 'disconnected true');
  }
}
