// Opens the game's page in Chromium, for a script whose arguments are: URL open|blocked

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const [url, webSockets] = process.argv.slice(2);
const MISSING = 77;

const playwright = await import('playwright-core').catch(() => null);
const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
if (!playwright || !executablePath) {
  console.error(playwright ? 'Put chromium on the PATH to run this test.' : 'Run npm ci to run this test.');
  process.exit(MISSING);
}

export const browser = await playwright.chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
export const problems = [];

export async function openPage(device) {
  const context = await browser.newContext({ ...device, reducedMotion: 'reduce' });
  if (webSockets === 'blocked') await context.routeWebSocket(/.*/, (socket) => socket.close());
  // With no GPU, drawing at the full rate would take all the CPU there is.
  await context.addInitScript(() => {
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 100);
  });
  const page = await context.newPage();
  const player = { page, frames: 0, posts: 0 };
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('dialog', (dialog) => problems.push(`Markup ran: ${dialog.message()}`));
  page.on('websocket', (socket) => socket.on('framereceived', () => player.frames++));
  page.on('request', (request) => (player.posts += request.method() === 'POST'));
  await page.goto(url);
  player.press = (x, y) => (device.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  return player;
}

export async function logIn({ page }, name) {
  await page.getByLabel('Your name').fill(name);
  await page.getByRole('button', { name: 'Play' }).click();
}

/** Labels are anchored on the thing that they name, or `pixelsBelow` above it. */
export async function pressAt(player, label, pixelsBelow = 0) {
  const { x, y } = await label.evaluate(async (anchor) => {
    await new Promise(requestAnimationFrame);
    return anchor.getBoundingClientRect().toJSON();
  });
  await player.press(x, y + pixelsBelow);
}

export const see = ({ page }, selector, text) => page.locator(selector).getByText(text, { exact: typeof text === 'string' }).waitFor();
