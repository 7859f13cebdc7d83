// Reads a report in real Chromium, with scripts off. ReportPageTest runs: node report.js CHROMIUM URL.
// With SGS_SCREENSHOTS set to a folder, the page is saved there.

import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';

const [executablePath, url] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
try {
  const page = await browser.newPage({ javaScriptEnabled: false });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(url);

  const plot = page.locator('figure', { hasText: /^Clients/ });
  const shown = plot.locator('p:visible');
  assert.ok((await plot.locator('svg text').allTextContents()).includes('1 s'));
  assert.equal(await shown.count(), 0);
  // A run that starts late has its first sample in a later second than the other run.
  await plot.locator('i:has(+ p:has-text("clients=2: 2"):has-text("clients=3: 3"))').first().hover();
  assert.match(await shown.innerText(), /^At \d s\ntarget clients=2: 2\ntarget clients=3: 3$/);
  assert.deepEqual(requests, [url]);
  if (process.env.SGS_SCREENSHOTS) await page.screenshot({ path: `${process.env.SGS_SCREENSHOTS}/report.png` });
} finally {
  await browser.close();
}
