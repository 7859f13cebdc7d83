import { AccountClient, readReason } from '../sgs/accounts.js';
import { attempt, byId, onClick, onSubmit, setText, tell } from '../dom.js';

/** @import { Account } from '../api.js' */
/** @import { Client } from '../types.js' */

/**
 * Logs in, as a guest at first, and lets the player rename, register, switch or delete their account.
 * It calls `onChange` whenever the player or their name has changed.
 */
export function showAccount(/** @type {Client} */ client, /** @type {(account: Account) => Promise<unknown>} */ onChange) {
  const accounts = new AccountClient(client, 'skirmish');
  const credentials = () => ({ name: byId('login-name').value.trim(), password: byId('password').value });

  async function show() {
    const account = await client.request('GetAccount', {});
    const { displayName, guest } = account;
    setText('me', displayName);
    byId('display-name').value = displayName;
    byId('password').value = '';
    byId('account').dataset.kind = guest ? 'guest' : 'registered';
    byId('lobby').inert = false;
    await onChange(account);
  }

  async function enter() {
    // A device that has been unlinked is refused once, and then starts as a new guest.
    await accounts.login().catch((refusal) => (refusal.code === 'unknown_device' ? accounts.login() : Promise.reject(refusal)));
    byId('offline').hidden = true;
    await show();
  }

  /** Logging in again at once would take the session back from the player's other device, so this waits for a click. */
  function goOffline(/** @type {string | null} */ reason) {
    document.body.dataset.screen = 'lobby';
    byId('lobby').inert = true;
    byId('offline').hidden = false;
    setText('reason', readReason(reason).message || 'You are not connected.');
  }
  const connect = () => enter().catch((refusal) => goOffline(refusal.message));

  client.ondisconnect = ({ reason }) => (readReason(reason).code === 'deleted' ? connect() : goOffline(reason));

  /** If the login is refused, the device's own player comes back. */
  async function switchTo(/** @type {{ name: string, password: string }} */ { name, password }) {
    byId('lobby').inert = true;
    await attempt(async () => {
      await accounts.login(name, password);
      await accounts.remember();
    });
    await (client.connected ? show() : connect());
  }

  onClick('reconnect', connect);
  onSubmit('rename', () => client.request('SetDisplayName', { name: byId('display-name').value }).then(show));
  onSubmit('credentials', async (action) => {
    if (action === 'login') return switchTo(credentials());
    await client.request('Register', credentials());
    tell('You are registered, and can log in on any device.');
    return show();
  });
  onClick('sign-out', () => accounts.signOut().then(connect));
  onSubmit('delete', async () => {
    const password = byId('last-password').value || null;
    byId('last-password').value = '';
    // The session ends in place of an answer.
    await client.request('DeleteAccount', { password }).catch((refusal) => refusal.code === 'disconnected' || Promise.reject(refusal));
  });

  if (client.restore()) attempt(show);
  else connect();
}
