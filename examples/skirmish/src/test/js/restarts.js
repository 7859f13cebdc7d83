// Takes a guest through a party, the queue, a match on a bad network with a kill -9 and a clean restart in it, the
// market and registering, and then finds their rank on another device after one more restart. BrowserTest runs the
// server, and obeys when this prints "kill", "stop", "start" or "restart". It answers the last with a line.
// With the argument "with-csharp", a C# program joins the match on "enter C#", and "await C#" is answered once it has passed.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { launch } from './chromium.js';
import { pilot } from './pilot.js';

const NAME = '<img src=x>';
const [url, token, withCSharp] = process.argv.slice(2);

const browser = await launch('--disable-quic');
const problems = [];

/** Opens the game in a context of its own, as on another device, and waits until it has a guest. */
async function visit(query) {
  // With no GPU, a large canvas would take all the CPU there is.
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => problems.push(error.stack));
  await page.goto(`${url}/${query}`);
  await shows(page, '#me', /^Player /);
  return page;
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const shows = (page, selector, hasText) => page.locator(selector).filter({ hasText }).waitFor();
const idOf = (page) => page.evaluate(async () => (await (await import('./main.js')).client.request('GetAccount', {})).id);

async function submitCredentials(page, password, action) {
  await page.getByLabel('Login name').fill('ann');
  await page.getByLabel('Password', { exact: true }).fill(password);
  await press(page, action);
}

async function backOffice(name, body) {
  const response = await fetch(`${url}/sgs/call/${name}`, { method: 'POST', headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(body) });
  assert.equal(response.status, 200, await response.text());
}

try {
  const page = await visit('?delay=100&jitter=20&loss=5');
  const friend = await visit('');
  const itemsInBag = async () => (await page.locator('#bag button').allTextContents()).reduce((sum, count) => sum + Number(count), 0);
  const rewinds = async () => (await page.locator('#network').textContent()).match(/(\d+) rewind/)[1];
  const state = () => page.evaluate(() => ({ ...window.room.state, id: window.room.roomId }));

  /** Takes the server down and up again, and then waits until the player has scored in the same match. */
  async function playThrough(order) {
    const { id } = await state();
    console.log(order);
    await shows(page, '#banner', 'Connecting…');
    const items = await itemsInBag();
    console.log('start');
    await page.locator('#banner').getByText('Connecting…').waitFor({ state: 'hidden' });
    const { orange, blue } = await state();
    await page.waitForFunction((before) => window.room.state?.orange + window.room.state?.blue > before, orange + blue);
    assert.equal((await state()).id, id);
    assert.ok((await itemsInBag()) >= items);
  }

  await page.getByLabel('Display name').fill(NAME);
  await press(page, 'Rename');
  await shows(page, '#me', NAME);
  await press(page, 'Start a party');
  await shows(page, '#code', /\w{8}/);
  await friend.getByLabel('Party code').fill(await page.locator('#code').textContent());
  await press(friend, 'Join');
  await shows(friend, '#roster', `${NAME}leader`);
  await shows(page, '#roster', 'not ready');
  await press(friend, 'Ready');
  await shows(page, '#roster .good', 'ready');

  // The status shows for only two seconds, which a busy machine could miss if it polled.
  await friend.evaluate(() => {
    const status = document.querySelector('#status');
    new MutationObserver((changes) => (window.firstStatus ??= changes[0].addedNodes[0].data)).observe(status, { childList: true });
  });
  await press(page, 'Play');
  assert.match(await (await friend.waitForFunction(() => window.firstStatus)).jsonValue(), /^Finding a match/);
  await shows(page, '#clock', ':');
  await page.evaluate(pilot);
  await page.waitForFunction(() => window.room.entities('Fighter').size === 2);
  const fighters = await page.evaluate(() => [...window.room.entities('Fighter')].map(({ name, side }) => ({ name, side })));
  assert.deepEqual(fighters.map(({ name }) => name).sort(), [NAME, await friend.locator('#me').textContent()]);
  assert.equal(fighters[0].side, fighters[1].side);
  await press(friend, 'Leave');
  if (withCSharp) console.log('enter C#');

  await page.mouse.move(250, 150);
  await page.mouse.down();
  await page.locator('#bag button:enabled').first().waitFor();
  assert.ok((await page.evaluate(() => window.room.roundTripMillis)) >= 100);

  if (withCSharp) await page.waitForFunction(() => [...window.room.entities('Fighter')].some(({ name }) => name === 'Sharp'));
  await playThrough('kill');
  assert.equal(await rewinds(), '1');
  if (withCSharp) {
    console.log('await C#');
    await once(process.stdin, 'data');
  }
  await playThrough('stop');
  assert.equal(await rewinds(), '1');

  await page.mouse.up();
  await page.evaluate(() => {
    window.resting = true;
    window.room.entities('Loot').onadded = ({ x, y }) => {
      const me = window.room.entities('Fighter').mine;
      window.dropped ||= Math.hypot(x - me.x, y - me.y) < 5;
    };
  });
  await page.locator('#bag button:enabled').first().click();
  await page.waitForFunction(() => window.dropped);

  const id = await idOf(page);
  const ended = page.waitForFunction(() => window.room.state?.secondsLeft === 0 && { ...window.room.state });
  await backOffice('EndMatch', { player: id });
  const { orange, blue } = await (await ended).jsonValue();
  const rank = `You are number 1, with ${orange + blue} points.`;
  await page.locator('#leave').dispatchEvent('click'); // The match may have closed, and hidden the button.
  await shows(page, '#my-rank', rank);

  // The match's end puts the dropped item back in the bag, so the player has something to sell.
  const kind = await (await page.waitForFunction(() => [...window.client.mirror('bag').values()][0]?.kind)).jsonValue();
  await page.getByLabel('Item').selectOption(kind);
  await page.getByLabel('Your price').fill('7');
  await page.getByRole('button', { name: 'Sell 1 of' }).click();
  await shows(page, '#listings', 'Withdraw');
  await backOffice('GrantGold', { player: await idOf(friend), gold: 9 });
  await friend.getByLabel('Item').selectOption(kind);
  await shows(friend, '#offers', `${NAME}7`);
  await press(friend, 'Buy');
  await shows(friend, '#gold', /^2$/);
  await shows(page, '#gold', /^17$/);

  await submitCredentials(page, 'correct horse', 'Register');
  await press(page, 'Sign out');
  await shows(page, '#me', /^Player /);
  await shows(page, '#my-rank', 'Finish a match');

  await friend.goto('about:blank');
  console.log('restart');
  await once(process.stdin, 'data');
  process.stdin.destroy();
  await friend.goto(url);
  await shows(friend, '#gold', /^2$/);
  await submitCredentials(friend, 'wrong horse', 'Log in');
  await shows(friend, '#feed p', /password/i);
  await friend.locator('#lobby:not([inert])').waitFor();
  await shows(friend, '#gold', /^2$/);
  await submitCredentials(friend, 'correct horse', 'Log in');
  await shows(friend, '#my-rank', rank);
  await shows(friend, '#top', `1${NAME}${orange + blue}`);
  assert.equal(await idOf(friend), id);

  await friend.getByText('Delete this account').click();
  await friend.getByLabel('Confirm your password').fill('correct horse');
  await press(friend, 'Delete for good');
  await shows(friend, '#my-rank', 'Finish a match');
  assert.equal(await friend.locator('#top li').count(), 0);
} finally {
  await browser.close();
  assert.deepEqual(problems, []);
}
