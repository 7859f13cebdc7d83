// The bag and the offers. Both are mirrored maps, which are small and are drawn whole after each change.
import { $, attempt, log, make, picture } from './elements.js';

/** @import { RecordClient } from './sgs/records.js' */
/** @import { Api, Item, Offer } from './api.js' */

/** @type {Item[]} */
const ITEMS = ['APPLE', 'GEM'];

/** @param {() => Promise<unknown>} action @param {(string | Node)[]} label */
const button = (action, ...label) => Object.assign(make('button', '', ...label), { onclick: attempt(action) });

/**
 * Returns a function that asks what to offer to a player.
 * @param {RecordClient<Api>} client
 * @param {(player: string) => string} nameOf
 */
export function showTrades(client, nameOf) {
  const bag = client.mirror('bag');
  const slot = (/** @type {Item} */ item) => make('li', '', picture(item), `${bag.get(item)?.count ?? 0}`);
  const drawBag = () => $('bag').replaceChildren(...ITEMS.map(slot));
  bag.listen({ updated: drawBag });
  drawBag();

  /** @param {[string, Offer]} entry */
  function card([other, offer]) {
    const terms = [picture(offer.gives), 'for', picture(offer.wants)];
    const cancel = () => client.request('Cancel', { with: other });
    const accept = () => client.request('Accept', { offer });
    return offer.to === other
      ? make('li', '', make('p', '', `You offer ${nameOf(other)}`, ...terms), button(cancel, 'Withdraw'))
      : make('li', '', make('p', '', `${nameOf(other)} offers`, ...terms), button(accept, 'Accept'), button(cancel, 'Decline'));
  }
  const offers = client.mirror('offers');
  offers.listen({ updated: () => $('offers').replaceChildren(...[...offers].map(card)) });

  client.on('Closed', ({ offer: { from, to }, outcome }) => {
    if (outcome === 'WITHDRAWN') log(`${nameOf(from)} withdrew the offer to ${nameOf(to)}.`);
    else log(`${nameOf(to)} ${outcome.toLowerCase()} ${nameOf(from)}'s offer.`);
  });

  return (/** @type {string} */ to) => {
    const dialog = /** @type {HTMLDialogElement} */ (document.querySelector('dialog'));
    /** @param {Item} gives @param {Item} wants */
    function choice(gives, wants) {
      const propose = () => client.request('Propose', { to, gives, wants }).finally(() => dialog.close());
      return Object.assign(button(propose, 'My', picture(gives), 'for their', picture(wants)), { disabled: !bag.has(gives) });
    }
    $('partner').textContent = nameOf(to);
    $('choices').replaceChildren(choice('APPLE', 'GEM'), choice('GEM', 'APPLE'));
    dialog.showModal();
  };
}
