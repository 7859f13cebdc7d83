// Keeps the console open while its server goes and comes back. ConsoleTest does what this prints.

import assert from 'node:assert/strict';
import { browser, checkView, giveToken, open, page, problems, see, token, url } from './operator.js';

await page.goto(`${url}#objects?name=main`);
await giveToken(token);
await see('#object', '"gold"');
await open('World');
await see('#players', 'ann');

console.log('stop');
await see('#outage', /^The server does not answer\. The last report came at \d/);
await see('#players', 'Unknown until the server answers.');
assert.ok(await page.getByRole('button', { name: 'Back up' }).isDisabled());
await checkView('outage');
await open('Live');
await see('figure li', 'online –');
await page.goto(`${url}#objects?name=main`);
await see('#object', 'The server does not answer.');

console.log('start');
await see('#object', '"gold"');
await see('#bindings', 'atlas');
await open('World');
await see('#players', 'bob');
await see('#channels', 'aisle.100');
await see('#tasks', 'Restock');
assert.doesNotMatch(await page.locator('body').innerText(), /answer|fetch|Unknown|\bann\b/);

assert.deepEqual(problems, []);
await browser.close();
