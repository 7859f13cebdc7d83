import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RecordClient } from '../../main/js/records.js';
import { url } from './player.js';

async function join(t, name, options) {
  const client = new RecordClient({ url, ...options });
  await client.login(name);
  t.after(() => client.logout({ force: true }));
  return client;
}

/** Lists the callbacks of the one mirror. */
function listen(client) {
  const tiles = client.mirror('tiles');
  const heard = [];
  tiles.listen({
    added: (key) => heard.push(`+${key}`),
    changed: (key, value, previous) => heard.push(`${key} ${previous.text[0]}>${value.text[0]}`),
    removed: (key) => heard.push(`-${key}`),
    ready: () => heard.push('ready'),
    updated: () => heard.push(tiles.size),
  });
  client.on('Filled', ({ keys }) => heard.push(`filled ${keys}`));
  return heard;
}

test('every request is settled, in order', async (t) => {
  const client = await join(t, 'asker');
  const outcomes = [];
  await Promise.all(
    [['Count', { n: NaN }], ['Count', { n: 0 }], ['Count', { n: 1 }], ['Count', { n: 2 }], ['Count', { n: '2' }], ['Nope'], ['Quit']].map((request) =>
      client.request(...request).then(
        (answer) => outcomes.push(answer),
        (error) => outcomes.push(error.field ?? error.code),
      ),
    ),
  );
  assert.deepEqual(outcomes, ['unsent', 'internal', 'odd_one', 6, 'n', 'unknown_request', 'disconnected']);
  await assert.rejects(client.request('Count', { n: 2 }), { code: 'unsent' });
});

test('a transaction of several messages is one step, and any key is a key', async (t) => {
  const client = await join(t, 'watcher');
  const heard = listen(client);
  await client.request('Fill', { map: 'cave', keys: ['__proto__'], text: 'c' });
  await client.request('Watch', { maps: ['field'] });
  await client.request('Fill', { map: 'field', keys: ['__proto__', 'constructor', ''], text: 'f'.repeat(40_000) });
  assert.deepEqual(heard.splice(0), ['ready', 0, '+__proto__', '+constructor', '+', 3, 'filled 3']);

  await client.request('Watch', { maps: ['cave'] });
  assert.deepEqual(heard.splice(0), ['__proto__ f>c', '-constructor', '-', 'ready', 1]);
  assert.deepEqual([...client.mirror('tiles')], [['__proto__', { text: 'c' }]]);

  client.logout({ force: true });
  assert.deepEqual(heard, ['-__proto__', 0]);
});

test('a large snapshot is asked for until it is complete', async (t) => {
  const client = await join(t, 'reader of js');
  const tiles = client.mirror('tiles');
  await client.request('Fill', { map: 'plain', keys: Array.from({ length: 1000 }, (_, i) => `${i}`), text: 'p' });
  await client.request('Watch', { maps: ['plain'] });
  assert.equal(tiles.ready, false);
  await new Promise((ready) => tiles.listen({ ready }));
  assert.equal(tiles.size, 1000);
});

test('a mistyped mirror is reported once, with the real names', async (t) => {
  const errors = [];
  t.mock.method(console, 'error', (error) => errors.push(error.message));
  const client = new RecordClient({ url });
  client.mirror('early');
  client.mirror('tiles');
  await client.login('typist');
  t.after(() => client.logout({ force: true }));
  client.mirror('late');
  client.mirror('late');
  await client.request('Count', { n: 2 });
  assert.equal(errors.length, 2);
  assert.match(errors[0], /'early'.* are: tiles\./);
  assert.match(errors[1], /'late'/);
});
