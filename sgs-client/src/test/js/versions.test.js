// The game accepts versions from 5, and greets each login with the event Welcome.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RecordClient } from '../../main/js/records.js';
import { url } from './player.js';

function open(t, options) {
  const client = new RecordClient({ url, ...options });
  t.after(() => client.logout({ force: true }));
  return client;
}

test('a login that is too old fails, and leaves the name free', async (t) => {
  const old = open(t, { version: 4, resume: true });
  old.ondisconnect = t.mock.fn();
  for (let i = 0; i < 2; i++) await assert.rejects(old.login('late'), { name: 'RequestFailedError', code: 'client_too_old' });
  assert.equal(old.connected, false);
  assert.equal(old.ondisconnect.mock.callCount(), 0);

  const updated = open(t, { version: 5 });
  await updated.login('late');
  assert.equal(await updated.request('Step', { dx: 2 }), 2);
});

test('the version goes ahead of a request that a listener makes during the login', async (t) => {
  const client = open(t, { version: 7, transports: ['poll'] });
  const answer = new Promise((resolve) => client.on('Welcome', () => resolve(client.request('Move', { dx: 1 }))));
  await client.login('eager');
  assert.equal(await answer, 1);
});

test('a page with no version is refused each request, until a newer page restores its session', async (t) => {
  const stored = new Map();
  const window = new EventTarget();
  Object.assign(globalThis, {
    addEventListener: window.addEventListener.bind(window),
    removeEventListener: window.removeEventListener.bind(window),
  });
  Object.defineProperty(globalThis, 'sessionStorage', {
    value: { getItem: (key) => stored.get(key) ?? null, setItem: (key, value) => stored.set(key, value), removeItem: (key) => stored.delete(key) },
  });
  const options = { resume: true, storageKey: 'game' };
  const first = open(t, options);
  await first.login('reloader');
  await assert.rejects(first.request('Move', { dx: 1 }), { code: 'client_too_old' });
  window.dispatchEvent(new Event('pagehide'));

  const second = open(t, { ...options, version: 7 });
  assert.ok(second.restore());
  assert.equal(await second.request('Move', { dx: 1 }), 1);
});

test('a version is a whole number', () => {
  for (const version of ['7', 1.5, -1, 2 ** 31]) assert.throws(() => new RecordClient({ url, version }), RangeError);
});
