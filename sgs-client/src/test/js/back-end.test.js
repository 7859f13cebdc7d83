import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { RecordClient } from '../../main/js/records.js';
import { url } from './player.js';

test("a records client hears the manual's push to a player as an event", { timeout: 30_000 }, async (t) => {
  const manual = readFileSync(new URL('../../../../docs/reference/web.md', import.meta.url), 'utf8');
  const [, body, path, name] = manual.match(/-d '([^']*)'[\s\\]+http:\S+(\/sgs\/players\/(\w+))/);
  const client = new RecordClient({ url });
  await client.login(name);
  t.after(() => client.logout({ force: true }));
  const heard = new Promise((resolve) => client.on('Notice', resolve));

  const answer = await fetch(url + path, { method: 'POST', body, headers: { Authorization: `Bearer ${process.env.SGS_TOKEN}` } });
  assert.equal(await answer.text(), 'delivered\n');
  assert.deepEqual(await heard, { text: 'Your order has arrived' });
});
