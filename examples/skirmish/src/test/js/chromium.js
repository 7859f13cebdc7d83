import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const MISSING = 77;

/** Starts Chromium, or exits with the status that makes BrowserTest skip. */
export async function launch(...args) {
  const playwright = await import('playwright-core').catch(() => null);
  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
  if (!playwright || !executablePath) {
    console.error(playwright ? 'Put chromium on the PATH to run this test.' : 'Run npm ci to run this test.');
    process.exit(MISSING);
  }
  return playwright.chromium.launch({ executablePath, args: ['--disable-gpu', ...args] });
}
