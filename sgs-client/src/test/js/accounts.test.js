import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AccountClient } from '../../main/js/accounts.js';
import { RecordClient } from '../../main/js/records.js';
import { url } from './player.js';

const PASSWORD = 'correct horse';

/** Each call of the result is a new visit from the same browser. */
function device(t) {
  const items = new Map();
  const storage = { getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items), removeItem: items.delete.bind(items) };
  return () => {
    const client = new RecordClient({ url });
    t.after(() => client.logout({ force: true }));
    return Object.assign(new AccountClient(client, 'club', storage), { client, items });
  };
}

test('a device keeps its player until it is unlinked', async (t) => {
  const [phone, laptop] = [device(t), device(t)];
  const guest = phone();
  const { id } = await guest.login();
  await guest.remember();
  await assert.rejects(guest.signOut(), { code: 'last_credential' });
  await guest.client.request('Register', { name: 'ann', password: PASSWORD });
  assert.equal((await phone().login()).id, id);

  const ann = laptop();
  await assert.rejects(ann.login('ann', 'wrong'), { code: 'wrong_password', message: 'The name or the password is wrong.' });
  await assert.rejects(ann.loginWithToken('nonsense'), { code: 'bad_token' });
  await ann.login('ann', PASSWORD);
  await ann.remember();
  await ann.changePassword(PASSWORD, 'battery staple');
  assert.doesNotMatch([...ann.items.values()].join(), /horse|staple/);

  await assert.rejects(phone().login(), { code: 'unknown_device' });
  const stranger = await phone().login();
  assert.notEqual(stranger.id, id);
  const visit = phone();
  await visit.login();
  visit.client.ondisconnect = () => assert.fail('A switch is no disconnect.');
  await visit.login('ann', 'battery staple');
  await visit.signOut();
  assert.equal((await phone().login()).id, stranger.id);

  const again = laptop();
  assert.equal((await again.login()).id, id);
  await again.signOut();
  assert.equal(again.client.connected, false);
  assert.deepEqual((await again.login('ann', 'battery staple')).credentials.map(({ kind }) => kind), ['PASSWORD']);
  assert.equal(again.items.size, 0);
});
