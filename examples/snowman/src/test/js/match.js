// Plays a match in two pages of real Chromium, by clicks and touches alone. BrowserTest starts the
// server, seats a TCP client as Red's first snowman, and runs: node match.js URL open|blocked

import assert from 'node:assert/strict';
import { browser, logIn, openPage, pressAt, problems, see, webSockets } from './pages.js';

const MARKED_NAME = '<img src=x onerror=alert(1)>';
const MARKED_LINE = '<script>alert(2)</script><b>hi</b> &amp; ⛄';

try {
  const desktop = await openPage({ viewport: { width: 900, height: 560 } });
  const phone = await openPage({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  // Each way of pointing gets its turn to win.
  const [blue, red] = webSockets === 'blocked' ? [desktop, phone] : [phone, desktop];

  await logIn(blue, 'tcp');
  await see(blue, '#problem', /./);
  await logIn(blue, 'bob');
  await see(blue, '#lobby', /Looking for players/);
  await logIn(red, MARKED_NAME);

  await see(blue, '#lines', '<i>from tcp</i>');
  await red.page.getByLabel('Chat').fill(MARKED_LINE);
  await red.page.keyboard.press('Enter');
  for (const player of [red, blue]) {
    await see(player, '#lines', MARKED_LINE);
    await see(player, '#tags', MARKED_NAME);
  }
  assert.equal(await blue.page.locator('body :is(img, script, b), #lines i').count(), 0);

  // At this pace bob is soon up again, and a poll could miss his fall.
  await blue.page.locator('#hint').evaluate((hint) => {
    new MutationObserver(() => (window.fell ||= hint.textContent.includes('Flattened'))).observe(hint, { childList: true });
  });
  await pressAt(red, red.page.locator('.tag', { hasText: 'bob' }), 20);
  await blue.page.waitForFunction(() => window.fell);
  await pressAt(red, red.page.locator('.spot.prize'));
  await see(blue, '#hint', /They have your flag/);
  await see(red, '#tags', 'Bring it here!');
  await pressAt(red, red.page.locator('.spot.home'));

  await see(red, '#result', 'You win!');
  await see(blue, '#result', 'Red wins');
  await see(blue, '#summary', MARKED_NAME);
  await see(blue, '#record', 'You have won 0 and lost 1.');
  const leaders = await blue.page.locator('#leaders td').allTextContents();
  assert.deepEqual(leaders, ['1', MARKED_NAME, '1', '0', '2', 'tcp', '1', '0', '3', 'bob', '0', '1']);
  assert.equal(await blue.page.locator('img').count(), 0);

  for (const { page } of [red, blue]) await page.getByRole('button', { name: 'Play again' }).click();
  for (const player of [red, blue]) {
    await see(player, '#tags', 'newcomer');
    assert.deepEqual([player.frames > 0, player.posts > 0], [webSockets === 'open', webSockets === 'blocked']);
  }
} finally {
  await browser.close();
  assert.deepEqual(problems, []);
}
