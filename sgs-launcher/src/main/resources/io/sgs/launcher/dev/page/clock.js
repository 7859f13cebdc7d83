// Shows the game's clock, and moves it forward.

import { byId, setText } from './dom.js';
import { command } from './server.js';

let nowMillis = 0;

/** @param {import('./server.js').Status} status */
export function showClock(status) {
  nowMillis = status.nowMillis;
  const minutes = Math.round(status.aheadMillis / 60_000);
  const parts = Object.entries({ d: Math.floor(minutes / 1440), h: Math.floor(minutes / 60) % 24, min: minutes % 60 });
  const ahead = parts.filter(([, count]) => count > 0).map(([unit, count]) => `${count} ${unit}`);
  setText(byId('now'), new Date(nowMillis).toLocaleString());
  setText(byId('ahead'), ahead.length > 0 ? `${ahead.join(' ')} ahead` : '');
}

/** @param {number} millis */
async function moveClock(millis) {
  setText(byId('clock-note'), millis > 0 ? await command(`clock?millis=${millis}`) : "The clock cannot go back. Give a time after the game's.");
}

for (const step of byId('steps').children) step.onclick = () => moveClock(Number(step.value));
byId('jump').onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  moveClock(new Date(byId('until').value).getTime() - nowMillis);
};
