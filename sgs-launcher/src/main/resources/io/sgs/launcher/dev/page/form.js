// Makes the fields of a form from a type of the schema. What is typed goes into a draft that knows
// nothing of types, so the form for a later build starts from the same draft and loses nothing.

import { button, make } from './dom.js';

/**
 * @typedef {{ kind: string, name?: string, of?: Type, nullable?: boolean, min?: number, max?: number }} Type
 * @typedef {{ kind: 'record', fields: { name: string, type: Type }[] } | { kind: 'enum', constants: string[] }
 *   | { kind: 'union', cases: { name: string, body?: Type }[] }} Definition
 * @typedef {{ version: number, requests: Record<string, { body: Type }>, mirrors: Record<string, Type>, types: Record<string, Definition> }} Schema
 * @typedef {{ text?: string, checked?: boolean, present?: boolean, key?: string, items?: Draft[], parts?: Map<string, Draft> }} Draft
 * @typedef {{ element: HTMLElement, read: () => any }} Editor
 *
 * @typedef {object} Place Where in a form an editor is.
 * @property {Schema['types']} types
 * @property {Draft} draft
 * @property {string} path Such as items[0].name, as the server names a field.
 * @property {string[]} within The records around it, since the last place at which the user could stop.
 */

const MAX_ITEMS = 100;

/** @type {Record<string, () => string>} */
const FIRST_TEXTS = { string: () => '', uuid: () => crypto.randomUUID(), instant: () => new Date().toISOString() };

/** @type {(draft: Draft, name: string) => Draft} */
export function partOf(draft, name) {
  const part = draft.parts?.get(name) ?? {};
  (draft.parts ??= new Map()).set(name, part);
  return part;
}

/** @type {(type: Type, types: Schema['types'], draft: Draft) => Editor} */
export const makeForm = (type, types, draft) => editor(type, { types, draft, path: '', within: [] });

/**
 * A nullable value starts as null, a list as empty and a union with no case, so a recursive type nests
 * only as deeply as its user asks.
 * @type {(type: Type, place: Place) => Editor}
 */
function editor(type, place) {
  if (type.nullable) return nullable(type, { ...place, within: [] });
  if (type.of) return collection(type.of, type.kind === 'map', { ...place, within: [] });
  if (!type.name) return scalar(type, place);
  const definition = place.types[type.name];
  if (definition.kind === 'union') return union(definition.cases, { ...place, within: [] });
  if (definition.kind === 'enum') return choice(definition.constants, place);
  if (place.within.includes(type.name)) return note(`No ${type.name} can be sent, because each must contain another.`, null);
  return record(definition.fields, { ...place, within: [...place.within, type.name] });
}

/** @type {(text: string, value: unknown) => Editor} */
const note = (text, value) => ({ element: make('span', { className: 'note' }, text), read: () => value });

/** @type {(...children: Node[]) => HTMLElement} */
const group = (...children) => make('div', { className: 'group' }, ...children);

/** @type {(type: Type, place: Place) => Editor} */
function scalar({ kind, min, max }, { draft, path }) {
  const input = make('input', { ariaLabel: path, title: kind, autocomplete: 'off' });
  if (kind === 'boolean') {
    Object.assign(input, { type: 'checkbox', checked: draft.checked, oninput: () => (draft.checked = input.checked) });
    return { element: input, read: () => input.checked };
  }
  const numeric = /^(int|float)/.test(kind);
  if (numeric) Object.assign(input, { type: 'number', required: true, step: kind.startsWith('int') ? 1 : 'any', min, max });
  if (min !== undefined) input.title = `${kind}, from ${min} to ${max}`;
  input.value = draft.text ?? FIRST_TEXTS[kind]?.() ?? String(Math.min(Math.max(0, min ?? 0), max ?? 0));
  input.oninput = () => (draft.text = input.value);
  return { element: input, read: () => (numeric ? input.valueAsNumber : input.value) };
}

/** @type {(names: string[], place: Place) => Editor} An empty name is no choice, and keeps the form from being sent. */
function choice(names, { draft, path }) {
  const options = names.map((name) => new Option(name || 'Choose…', name, false, name === draft.text));
  const select = make('select', { ariaLabel: path, required: true, oninput: () => (draft.text = select.value) }, ...options);
  return { element: select, read: () => select.value };
}

/** @type {(fields: { name: string, type: Type }[], place: Place) => Editor} */
function record(fields, place) {
  if (fields.length === 0) return note('It has no fields.', {});
  const parts = fields.map(({ name, type }) => ({
    name,
    ...editor(type, { ...place, draft: partOf(place.draft, name), path: place.path ? `${place.path}.${name}` : name }),
  }));
  return {
    element: group(...parts.map(({ name, element }) => make('div', { className: 'field' }, make('span', {}, name), element))),
    read: () => Object.fromEntries(parts.map(({ name, read }) => [name, read()])),
  };
}

/** @type {(control: HTMLElement, makeInner: () => Editor | null) => Editor} The inner editor is made again whenever the control changes. */
function switched(control, makeInner) {
  let inner = makeInner();
  const element = group(control, ...(inner ? [inner.element] : []));
  control.addEventListener('input', () => {
    inner?.element.remove();
    inner = makeInner();
    if (inner) element.append(inner.element);
  });
  return { element, read: () => inner?.read() ?? null };
}

/** @type {(type: Type, place: Place) => Editor} */
function nullable(type, place) {
  const { draft, path } = place;
  // What was typed before the field became nullable stays in view.
  draft.present ??= Object.keys(draft).some((key) => key !== 'key');
  const box = make('input', { type: 'checkbox', ariaLabel: `${path} is null`, checked: !draft.present, oninput: () => (draft.present = !box.checked) });
  return switched(make('label', {}, box, ' null'), () => (draft.present ? editor({ ...type, nullable: false }, place) : null));
}

/** @type {(cases: { name: string, body?: Type }[], place: Place) => Editor} */
function union(cases, place) {
  const selector = choice(['', ...cases.map(({ name }) => name)], place);
  const { element, read } = switched(selector.element, () => {
    const chosen = cases.find(({ name }) => name === selector.read());
    return chosen?.body ? editor(chosen.body, { ...place, draft: partOf(place.draft, chosen.name) }) : null;
  });
  return { element, read: () => ({ type: selector.read(), ...read() }) };
}

/** @type {(type: Type, keyed: boolean, place: Place) => Editor} A list, or with keys a map. */
function collection(type, keyed, place) {
  const items = (place.draft.items ??= []);
  const element = group();
  const add = Object.assign(button('+ Add', () => change(() => items.push({}))), { ariaLabel: `Add to ${place.path}` });
  /** @type {Editor[]} */
  let editors = [];

  /** @param {() => void} edit */
  function change(edit) {
    edit();
    editors = items.map((draft, i) => editor(type, { ...place, draft, path: `${place.path}[${i}]` }));
    const rows = items.map((draft, i) => {
      const path = `${place.path}[${i}]`;
      const key = make('input', { className: 'key', placeholder: 'key', ariaLabel: `Key of ${path}`, value: draft.key ?? '', oninput: () => (draft.key = key.value) });
      const remove = Object.assign(button('×', () => change(() => items.splice(i, 1))), { ariaLabel: `Remove ${path}` });
      return make('div', { className: 'item' }, ...(keyed ? [key] : []), editors[i].element, remove);
    });
    add.disabled = items.length >= MAX_ITEMS;
    element.replaceChildren(...rows, add);
  }

  change(() => {});
  return { element, read: () => (keyed ? Object.fromEntries(editors.map(({ read }, i) => [items[i].key ?? '', read()])) : editors.map(({ read }) => read())) };
}
