// Plays one match through a kill -9 of the server and two reloads. BrowserTest runs the server, and
// kills or starts it when this prints "kill" or "start".

import assert from 'node:assert/strict';
import { browser, logIn, openPage, pressAt, problems, see } from './pages.js';

try {
  const ann = await openPage({ viewport: { width: 640, height: 480 } });
  const { page } = ann;
  const notice = page.getByText('Reconnecting…');
  await logIn(ann, 'ann');
  await see(ann, '#hint', /to walk, or an enemy/);
  await pressAt(ann, page.locator('.spot.prize'));
  await see(ann, '#hint', /You have their flag/);

  console.log('kill');
  await notice.waitFor();
  await page.getByLabel('Chat').fill('Anyone there?');
  await page.keyboard.press('Enter');
  console.log('start');
  await notice.waitFor({ state: 'hidden' });
  await see(ann, '#hint', /You have their flag/);
  assert.deepEqual(await page.locator('#lines p').allTextContents(), ['annAnyone there?']);

  await page.reload();
  await see(ann, '#hint', /You have their flag/);
  await see(ann, '#tags', 'Bring it here!');
  await pressAt(ann, page.locator('.spot.home'));
  await see(ann, '#result', 'You win!');

  await page.reload();
  await see(ann, '#result', 'You win!');
  await see(ann, '#summary', 'ann');
  await see(ann, '#record', 'You have won 1 and lost 0.');
} finally {
  await browser.close();
  assert.deepEqual(problems, []);
}
