// What rises over the channel: a select's options, a person's menu, and the bot's forms.

import { byId, h } from "./dom.js";
import { emoji, markdown } from "./markdown.js";
import { act, view } from "./session.js";

const [TEXT_INPUT, TEXT, LABEL, RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX] = [4, 10, 18, 21, 22, 23];
const SELECTS = { 5: ["user"], 6: ["role"], 7: ["user", "role"], 8: ["channel"] };

const sheet = byId("sheet");
sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());

function open(title, parts, submit) {
  const buttons = h(
    "div.row",
    {},
    h("button.button", { type: "button", onclick: () => sheet.close() }, view.words.cancel),
    submit && h("button.button.style-1", {}, view.words.send),
  );
  const onsubmit = (event) => (event.preventDefault(), submit());
  sheet.replaceChildren(h("form", { onsubmit }, h("h2", {}, title), parts, buttons));
  sheet.showModal();
}

/** Send an interaction, and open the form that the bot answers with, if it does. */
export async function interact(action) {
  sheet.close();
  const answer = await act(action);
  if (answer?.form) openForm(answer.form);
  return answer;
}

/** The people, roles or channels that can be chosen here, as options. */
export function entities(kinds, channelTypes) {
  const server = view.channels.filter((channel) => channel.section === view.channels[0].section);
  const all = {
    user: view.members.map((id) => ({ value: id, label: view.users[id].name })),
    role: Object.entries(view.roles).map(([value, label]) => ({ value, label })),
    channel: server
      .filter((channel) => !channelTypes?.length || channelTypes.includes(channel.type))
      .map((channel) => ({ value: channel.id, label: channel.mark + channel.name })),
  };
  return kinds.flatMap((kind) => all[kind]);
}

export function optionsOf(select) {
  const chosen = (select.default_values ?? []).map(({ id }) => String(id));
  const mark = (option) => ({ ...option, default: chosen.includes(option.value) });
  return select.options ?? entities(SELECTS[select.type], select.channel_types).map(mark);
}

const describe = (option) => [
  option.emoji && emoji(option.emoji),
  h("span", {}, option.label, option.description && h("small", {}, option.description)),
];

/** Options to tick, and a way to read them. The browser holds the form back until as many are ticked as are asked for. */
function tickList(select) {
  const options = optionsOf(select);
  const most = select.max_values ?? (select.type === CHECKBOX_GROUP ? options.length : 1);
  const least = select.required === false ? 0 : (select.min_values ?? 1);
  const type = most === 1 ? "radio" : "checkbox";
  const boxes = options.map(({ value, default: checked }) => h("input", { type, name: select.custom_id, value, checked }));
  const read = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const check = () => {
    const isValid = read().length >= least && read().length <= most;
    boxes[0]?.setCustomValidity(isValid ? "" : `${view.words.choose}: ${least}–${most}`);
  };
  check();
  const rows = options.map((option, index) => h("label.option", {}, boxes[index], describe(option)));
  return [h("div", { onchange: check }, rows), read];
}

export function openSelect(select, choose) {
  const title = select.placeholder ?? view.words.choose;
  if ((select.max_values ?? 1) > 1 || select.min_values === 0) {
    const [list, read] = tickList(select);
    return open(title, list, () => choose(read()));
  }
  const pick = (option) => ({ type: "button", value: option.value, onclick: () => choose([option.value]) });
  open(title, optionsOf(select).map((option) => h("button.option", pick(option), describe(option))));
}

export function openMenu(user) {
  const entries = Object.entries(view.menu).map(([name, command]) => {
    const onclick = () => interact({ do: "menu", name, user });
    return h("button.option", { type: "button", onclick }, command.name_localizations?.[view.locale] ?? name);
  });
  open(view.users[user].name, entries);
}

function openForm({ title, components, opener }) {
  const readers = [];
  const draw = (part) => {
    if (part.type === TEXT) return markdown(part.content);
    if (part.components) return part.components.map(draw);
    if (part.type === LABEL) return h("div.field", {}, describe(part), draw({ ...part.component, name: part.label }));
    const [element, read] = input(part);
    readers.push([part.custom_id, read]);
    return part.label ? h("label.field", {}, part.label, element) : element;
  };
  open(title, components.map(draw), async () => {
    const answers = Object.fromEntries(readers.map(([id, read]) => [id, read()]));
    if (await interact({ do: "submit", opener, answers })) return;
    sheet.querySelector("h2").textContent = `${title}: ${byId("alert").textContent}`;
    sheet.showModal(); // with what was typed
  });
}

function input(part) {
  if (part.type === TEXT_INPUT) {
    const { placeholder, min_length: minlength, max_length: maxlength, required = true } = part;
    const attributes = { name: part.custom_id, placeholder, minlength, maxlength, required, "aria-label": part.name };
    const box = Object.assign(h(part.style === 2 ? "textarea" : "input", attributes), { value: part.value ?? "" });
    return [box, () => box.value];
  }
  if (part.type === CHECKBOX) {
    const box = h("input", { type: "checkbox", checked: part.default, "aria-label": part.name });
    return [box, () => box.checked];
  }
  if (![RADIO_GROUP, CHECKBOX_GROUP].includes(part.type) && (part.max_values ?? 1) === 1) return dropDown(part);
  const [list, read] = tickList(part);
  return [list, part.type === RADIO_GROUP ? () => read()[0] ?? null : read];
}

function dropDown(select) {
  const options = optionsOf(select).map(({ value, label, default: selected }) => h("option", { value, selected }, label));
  const attributes = { name: select.custom_id, required: select.required !== false, "aria-label": select.name };
  const box = h("select", attributes, h("option", { value: "" }, select.placeholder ?? view.words.choose), options);
  return [box, () => (box.value ? [box.value] : [])];
}
