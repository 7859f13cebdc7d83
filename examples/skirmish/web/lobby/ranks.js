import { byId, make, row, setText } from '../dom.js';

/** @import { Client } from '../types.js' */

/** Fetches and shows the week's top ten, and the player's own rank. */
export async function refreshRanks(/** @type {Client} */ client) {
  const { top, mine, prizes, end } = await client.request('GetRanks', {});
  const rows = top.map(({ rank, name, score }) => {
    const line = row(name, make('b', {}, String(score)));
    line.prepend(make('small', { className: 'rank' }, String(rank)));
    line.classList.toggle('mine', rank === mine?.rank);
    return line;
  });
  byId('top').replaceChildren(...rows);
  setText('my-rank', mine ? `You are number ${mine.rank}, with ${mine.score} points.` : 'Finish a match to get a rank.');
  const when = end ? new Date(end).toLocaleString([], { weekday: 'long', hour: 'numeric', minute: '2-digit' }) : '';
  setText('prizes', `The first ${prizes.length} win ${prizes.join(', ')} gold on ${when}.`);
}
