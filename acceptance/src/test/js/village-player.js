// What a player does on the page that "sgs new" writes, for the scripts that play it.
import assert from 'node:assert/strict';

/** Opens a page that draws no scenery, since a browser without a graphics card spends most of its time on that. */
export async function plainPage(browser, options) {
  const page = await browser.newPage({ ...options, reducedMotion: 'reduce' });
  await page.addInitScript(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('.scenery, #meadow::before { display: none }');
    document.adoptedStyleSheets = [sheet];
  });
  return page;
}

/** Waits until the elements that match have exactly these texts, in any order. */
export const shows = (page, selector, ...texts) =>
  page.waitForFunction(
    ([selector, expected]) => [...document.querySelectorAll(selector)].map((each) => each.textContent).sort().join() === expected,
    [selector, texts.sort().join()],
  );

/** The numbers of apples and of gems that the bag shows. */
export const bagOf = async (page) => (await page.locator('#bag li').allTextContents()).map(Number);

/** Where some sprites are in the meadow, in metres. */
const placesOf = (page, selector) =>
  page.$$eval(selector, (sprites) =>
    sprites.map((sprite) => sprite.style.translate.split(' ').map(parseFloat)).map(([x, y = 0]) => ({ x, y })),
  );

export const placeOf = async (page, selector) => (await placesOf(page, selector))[0];

/** Keeps clicking on a place in the meadow, or as near to it as the screen shows, until something is so. */
async function headFor(page, { x, y }, isDone) {
  // The clicks must reach the ground, whatever panel or player is in the way.
  const style = await page.addStyleTag({ content: '#game *, .walker * { pointer-events: none !important }' });
  const { width, height } = page.viewportSize();
  const onScreen = (value, size) => Math.max(1, Math.min(size - 1, value));
  const deadline = Date.now() + 60_000;
  while (!(await isDone())) {
    assert.ok(Date.now() < deadline, `The walk to (${x}, ${y}) should have ended.`);
    const meadow = await page.$eval('#meadow', (element) => element.getBoundingClientRect().toJSON());
    await page.mouse.click(onScreen(meadow.x + x * meadow.width, width), onScreen(meadow.y + y * meadow.width, height));
  }
  await style.evaluate((element) => element.remove());
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const walkTo = (page, place) => headFor(page, place, async () => distance(await placeOf(page, '.me'), place) < 0.6);

/** Walks to the nearest 'apple' or 'gem', and on until the bag has more of them. */
export async function fetchItem(page, item) {
  await page.waitForSelector('.me button');
  const slot = `#bag li:has([aria-label=${item}])`;
  const before = await page.textContent(slot);
  const lying = `.pickup:has([aria-label=${item}])`;
  // The meadow is random, so they may all lie out of view.
  await headFor(page, { x: item === 'apple' ? -20 : 20, y: 0 }, () => page.$(lying));
  const me = await placeOf(page, '.me');
  const [nearest] = (await placesOf(page, lying)).sort((a, b) => distance(a, me) - distance(b, me));
  await headFor(page, nearest, async () => (await page.textContent(slot)) !== before);
}
