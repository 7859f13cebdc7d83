// Opens the admin console's page in real Chromium, for a script that ConsoleTest runs as:
// node SCRIPT CHROMIUM. With SGS_SCREENSHOTS set to a folder, each view is saved there.

import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';

export const { SGS_URL: url, SGS_TOKEN: token } = process.env;
const screenshots = process.env.SGS_SCREENSHOTS;
export const MARKUP = '<img/src=x/onerror=alert(1)>';

export const browser = await chromium.launch({ executablePath: process.argv[2], args: ['--disable-gpu', '--disable-quic'] });
export const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
page.setDefaultTimeout(45_000);
export const problems = [];
page.on('pageerror', (error) => problems.push(error.stack));
page.on('console', (line) => line.text().includes('Content Security Policy') && problems.push(line.text()));
page.on('dialog', (dialog) => problems.push(`Markup ran: ${dialog.message()}`));
page.on('request', (request) => request.url().startsWith(url) || problems.push(`Fetched ${request.url()}`));

export const press = (name) => page.getByRole('button', { name, exact: true }).click();
export const open = (name) => page.getByRole('link', { name }).click();
export const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

export async function checkView(name) {
  assert.equal(await page.locator('img').count(), 0);
  if (screenshots) await page.screenshot({ path: `${screenshots}/${name}.png` });
}

export async function giveToken(text) {
  await page.getByLabel('Token').fill(text);
  await press('Use token');
}
