// The form that sends a declared request.

import { byId } from './dom.js';
import { makeForm, partOf } from './form.js';

/** @import { Draft, Schema } from './form.js' */
/** @import { Player } from './player.js' */

/** @type {Draft} It has a part for each request, which all players share. */
const drafts = {};

/**
 * Offers a build's requests, and keeps the chosen one if the build still has it.
 * @param {Schema} schema
 * @param {(everyone: boolean) => Player[]} senders
 */
export function offerRequests({ requests, types }, senders) {
  /** @type {HTMLSelectElement} */
  const select = byId('request');
  select.replaceChildren(...Object.keys(requests).map((name) => new Option(name, name, false, name === select.value)));
  const showForm = () => {
    const name = select.value;
    const { element, read } = makeForm(requests[name].body, types, partOf(drafts, name));
    byId('request-fields').replaceChildren(element);
    byId('request-form').onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      for (const player of senders(event.submitter === byId('send-all'))) player.request(name, read());
    };
  };
  select.onchange = showForm;
  if (select.value) showForm();
}
