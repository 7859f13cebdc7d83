// Everything on the page that is words: the hint, announcements, chat and the result.

import { byId, element, setText } from './dom.js';

/** @import { Match } from './match.js' */
/** @import { Message, Score, Team } from './messages.js' */

const CHAT_LINES = 5;
const RESPAWN_MILLIS = 10_000;
const TEAM_NAMES = { red: 'Red', blue: 'Blue' };
const PRESS = matchMedia('(pointer: coarse)').matches ? 'Tap' : 'Click';

export const leaveDialog = /** @type {HTMLDialogElement} */ (document.querySelector('#ask-leave'));

export function showScreen(/** @type {'title' | 'returning' | 'lobby' | 'match' | 'result'} */ screen) {
  document.body.dataset.screen = screen;
  if (screen !== 'match') leaveDialog.close();
  showNewestLine();
}

function showNewestLine() {
  byId('lines').scrollTop = byId('lines').scrollHeight;
}

/** Shows the result screen with no winner, for a player who has left or has yet to be told. */
export function showPlainResult(/** @type {string} */ heading) {
  byId('result').className = 'card';
  byId('outcome').textContent = heading;
  byId('summary').replaceChildren();
  showScreen('result');
}

export function showHint(/** @type {Match} */ match, /** @type {number} */ now) {
  byId('hint').className = match.me?.team ?? '';
  setText(byId('hint'), hint(match, now));
  byId('leave').hidden = match.winner !== null;
}

function hint(/** @type {Match} */ { me, playing, winner, pace, ourFlag, theirFlag }, /** @type {number} */ now) {
  if (winner) return 'The flag is home!';
  if (!me || !playing) return 'Waiting for everyone to be ready…';
  if (me.health <= 0 && me.hitAt === -Infinity) return 'Flattened! Back soon…';
  if (me.health <= 0) return `Flattened! Back in ${Math.max(1, Math.ceil((me.hitAt + RESPAWN_MILLIS / pace - now) / 1000))}…`;
  if (theirFlag?.carrier === me) return `You have their flag! ${PRESS} your base to run it home.`;
  if (ourFlag?.carrier) return `They have your flag! ${PRESS} the thief to throw snowballs.`;
  return `${PRESS} the snow to walk, or an enemy to throw. Bring their flag to your base!`;
}

function announce(/** @type {Team} */ team, /** @type {(Node | string)[]} */ ...words) {
  const banner = byId('banner');
  banner.className = team;
  banner.replaceChildren(...words);
  banner.animate({ opacity: [0, 1, 1, 0], scale: [0.7, 1, 1, 1], offset: [0, 0.08, 0.85, 1] }, 2200);
}

/** A name in a sentence. `bdi` keeps right-to-left text from reordering what is around it. */
const isolated = (/** @type {string} */ text) => element('bdi', '', text);

function addLine(/** @type {Team} */ team, /** @type {string} */ name, /** @type {string} */ text) {
  const line = element('p', team, isolated(name), isolated(text));
  byId('lines').append(line);
  if (byId('lines').children.length > CHAT_LINES) byId('lines').children[0].remove();
  showNewestLine();
  setTimeout(() => line.classList.add('old'), 8000);
}

/** Tells of a message that the match has yet to take in. */
export function tell(/** @type {Message} */ message, /** @type {Match} */ match) {
  const { me, flags, snowmen } = match;
  const actor = snowmen.get(message.id ?? 0);
  if (message.type === 'STARTGAME' && me) announce(me.team, `You are ${TEAM_NAMES[me.team]}. Go!`);
  if (message.type === 'CHAT' && actor) addLine(actor.team, actor.name, message.text);
  if (message.type === 'REMOVEMOB' && actor) announce(actor.team, isolated(actor.name), ' has left');
  if (message.type === 'ATTACHOBJ' && actor) announce(actor.team, isolated(actor.name), ' has the flag!');
  if (message.type === 'RESPAWN') {
    const flag = flags.find(({ id }) => id === message.id);
    if (flag) announce(flag.team, `${TEAM_NAMES[flag.team]}'s flag is back home`);
  }
  if (message.type === 'ENDGAME') {
    const hero = flags.find(({ carrier }) => carrier?.team === message.winner)?.carrier;
    byId('result').className = `card ${message.winner}`;
    byId('outcome').textContent = message.winner === me?.team ? 'You win!' : `${TEAM_NAMES[message.winner]} wins`;
    byId('summary').replaceChildren(isolated(hero?.name ?? TEAM_NAMES[message.winner]), ' brought the flag home.');
    announce(message.winner, `${TEAM_NAMES[message.winner]} scores!`);
  }
}

/** @type {(scores: { wins: number, losses: number, top: readonly Score[] }, myName: string) => void} */
export function showScores({ wins, losses, top }, myName) {
  byId('record').textContent = `You have won ${wins} and lost ${losses}.`;
  byId('leaders').replaceChildren(
    ...top.map((score, i) => {
      const cells = [i + 1, score.name, score.wins, score.losses].map((value) => element('td', '', isolated(String(value))));
      return element('tr', score.name === myName ? 'me' : '', ...cells);
    }),
  );
}
