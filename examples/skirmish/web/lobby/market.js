import { attempt, button, byId, make, onClick, onSubmit, row } from '../dom.js';

/** @import { Browse, Offer, Type } from '../api.js' */
/** @import { Client } from '../types.js' */

/** Shows the offers for one kind of item, and the player's own listings. Returns what fetches both again. */
export function showMarket(/** @type {Client} */ client) {
  const bag = client.mirror('bag');
  const kind = () => /** @type {Type} */ (byId('kind').value);
  const owned = () => [...bag.values()].filter((item) => item.kind === kind());
  const gold = (/** @type {Offer} */ { price }) => make('b', { className: 'gold' }, String(price));

  async function browse(/** @type {Browse} */ query) {
    const { offers, next } = await client.request('Browse', query);
    const buy = (/** @type {Offer} */ { item, price }) => client.request('Buy', { item, price }).finally(refresh);
    byId('offers').replaceChildren(...offers.map((offer) => row(offer.seller, gold(offer), button('Buy', () => buy(offer)))));
    byId('more').hidden = !next;
    onClick('more', () => browse({ ...query, cursor: next }));
  }

  async function refresh() {
    showOwned();
    await browse({ kind: kind(), maxPrice: Math.floor(Math.min(9999, Number(byId('max-price').value || Infinity))) });
    const { offers } = await client.request('MyListings', {});
    const withdraw = (/** @type {Offer} */ { item }) => client.request('Withdraw', { item }).finally(refresh);
    const rows = offers.map((offer) => row(`Your ${offer.kind.toLowerCase()}`, gold(offer), button('Withdraw', () => withdraw(offer))));
    byId('listings').replaceChildren(...rows);
  }

  function showOwned() {
    byId('sell-button').textContent = owned().length > 0 ? `Sell 1 of ${owned().length}` : 'None to sell';
    byId('sell-button').disabled = owned().length === 0;
  }

  bag.listen({ updated: showOwned });
  byId('kind').onchange = () => attempt(refresh);
  onSubmit('browse', refresh);
  onSubmit('sell', () => client.request('Sell', { item: owned()[0].id, price: Number(byId('price').value) }).then(refresh));
  return refresh;
}
