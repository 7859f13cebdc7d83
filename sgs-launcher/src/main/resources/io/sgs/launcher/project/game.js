// The page's entry point: the connection, the login and the chat.
import { RecordClient } from './sgs/records.js';
import { RoomClient } from './sgs/rooms.js';
import { $, attempt, log, make, notify } from './elements.js';
import { showBubble, showMeadow } from './meadow.js';
import { showTrades } from './trades.js';
import './scenery.js';

/** @import { Api, Rooms } from './api.js' */

/** @type {RecordClient<Api>} A session outlives a lost connection, a reload and a restart. */
const client = new RecordClient({ resume: true, storageKey: 'village' });
/** @type {RoomClient<Rooms['Meadow']>} */
const room = new RoomClient(client);

// The server knows a player by an id. Until the game has accounts, the id is the name that the player typed.
const nameOf = (/** @type {string} */ player) => player;

const offerTo = showTrades(client, nameOf);
showMeadow(room, nameOf, offerTo);

client.on('Said', ({ player, text }) => {
  log(make('b', '', nameOf(player)), ` ${text}`);
  showBubble(player, text);
});
$('say').onsubmit = attempt(async () => {
  const text = $('text').value;
  $('text').value = '';
  $('text').blur(); // This gives the arrow keys back to the walker, and puts a phone's keyboard away.
  await client.request('Say', { text });
});

function showPlaying(/** @type {boolean} */ playing) {
  $('game').hidden = !playing;
  $('login').hidden = playing;
  $('reconnecting').hidden = true;
}

client.onreconnecting = () => ($('reconnecting').hidden = false);
client.onreconnected = () => showPlaying(true);
client.ondisconnect = ({ reason }) => {
  showPlaying(false);
  document.querySelector('dialog')?.close();
  $('log').replaceChildren();
  notify(reason ?? '');
};

$('login').onsubmit = attempt(async () => {
  // The server ignores the password until sgs.app.authenticators is set.
  await client.login($('name').value, $('password').value);
  $('password').value = '';
  showPlaying(true);
  log('Tap, drag or use the arrow keys to walk. Tap another player to trade.');
});
$('logout').onclick = () => client.logout();

// The form starts hidden, so that it does not flash while a reloaded page resumes its session.
$('login').hidden = client.restore();
$('name').focus();
