// Two pages chat through the end of a match, leave the next, and meet a server that is down.
// BrowserTest runs the server and a TCP client, and does what this prints. With SGS_SCREENSHOTS set
// to a folder, the screens are saved there.

import assert from 'node:assert/strict';
import { browser, logIn, openPage, pressAt, problems, see } from './pages.js';

const LONG_LINE = 'Wide words make many rows on a small screen. '.repeat(4) + 'The end.';

const press = ({ page }, name) => page.getByRole('button', { name, exact: true }).click();
const isWhole = (locator) => locator.evaluate((text) => text.scrollHeight <= text.clientHeight);

async function say({ page }, text) {
  await page.getByLabel('Chat').fill(text);
  await page.keyboard.press('Enter');
}

async function save(name, ...players) {
  const folder = process.env.SGS_SCREENSHOTS;
  for (const [i, { page }] of folder ? players.entries() : []) await page.screenshot({ path: `${folder}/${name}-${i}.png` });
}

try {
  const ann = await openPage({ viewport: { width: 900, height: 560 } });
  const bob = await openPage({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await logIn(ann, 'ann');
  await see(ann, '#lobby', /Looking for players/);
  await logIn(bob, 'bob');
  await see(bob, '#lobby', /Looking for players/);
  console.log('seat another');
  await see(ann, '#hint', /to walk, or an enemy/);

  await say(ann, LONG_LINE);
  await see(bob, '#lines', LONG_LINE);
  for (const text of await bob.page.locator('#lines p, .bubble').all()) assert.ok(await isWhole(text), 'Chat is cut.');
  await save('chat', ann, bob);

  await bob.page.getByLabel('Chat').fill('Well pl');
  await pressAt(ann, ann.page.locator('.spot.prize'));
  await see(ann, '#tags', 'Bring it here!');
  await pressAt(ann, ann.page.locator('.spot.home'));
  await see(bob, '#result', 'Red wins');

  // The TCP client is sent out of the match when its five seconds for goodbyes are over.
  console.log('await farewell');
  await new Promise((resolve) => process.stdin.once('data', resolve));
  await bob.page.keyboard.type('ayed');
  await press(bob, 'Send');
  await see(ann, '#lines', 'Well played');
  await save('result', ann, bob);

  await bob.page.reload();
  await see(bob, '#result', 'Red wins');
  await see(bob, '#summary', 'ann');
  await see(bob, '#leaders .me', 'bob');
  await say(bob, 'Again?');
  await see(ann, '#lines', 'Again?');

  for (const player of [ann, bob]) await press(player, 'Play again');
  console.log('seat another');
  await press(bob, 'Leave match');
  await save('leave', bob);
  await press(bob, 'Stay');
  await say(bob, 'Still here');
  await see(ann, '#lines', 'Still here');
  await see(ann, '#tags .name', 'bob');
  await press(bob, 'Leave match');
  await press(bob, 'Leave');
  await see(bob, '#result', 'You left');
  await ann.page.locator('.tag', { hasText: 'bob' }).waitFor({ state: 'detached' });
  await save('left', bob);
  await press(bob, 'Play again');
  await see(bob, '#lobby', /Looking for players/);

  console.log('disconnect ann');
  await see(ann, '#problem', /An operator disconnected you/);

  const cat = await openPage({ viewport: { width: 360, height: 640 } });
  console.log('stop');
  await bob.page.getByText('Reconnecting…').waitFor();
  await logIn(cat, 'cat');
  await see(cat, '#problem', /./);
  await save('down', cat);
  assert.doesNotMatch(await cat.page.locator('#problem').textContent(), /\b(ws|sse|poll)\b|fetch|;/);
} finally {
  process.stdin.destroy();
  await browser.close();
  assert.deepEqual(problems, []);
}
