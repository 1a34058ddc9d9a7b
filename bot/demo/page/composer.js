// The line at the bottom: chat, and slash commands with a field for each option.

import { byId, h } from "./dom.js";
import { entities, interact } from "./forms.js";
import { act, alert, view } from "./session.js";

const [INTEGER, BOOLEAN, NUMBER] = [4, 5, 10];
const ENTITIES = { 6: ["user"], 7: ["channel"], 8: ["role"], 9: ["user", "role"] };
const TRUTHS = [{ label: "True", value: true }, { label: "False", value: false }];

const [line, picker] = [byId("line"), byId("picker")];
const translated = (part, key) => part[`${key}_localizations`]?.[view.locale] ?? part[key];

function show(...parts) {
  picker.replaceChildren(...parts);
  picker.hidden = !parts.length;
}

export function closeComposer() {
  line.value = "";
  show();
}

const isTypedInFull = (name) => `${line.value} `.toLowerCase().startsWith(`/${name} `);

/** The commands that hold every word typed so far, the one that was typed in full first. */
function matches() {
  if (!line.value.startsWith("/")) return [];
  const words = line.value.slice(1).toLowerCase().split(" ");
  const fits = (name) => isTypedInFull(name) || words.every((word) => name.includes(word));
  return Object.keys(view.commands).filter(fits).sort((a, b) => isTypedInFull(b) - isTypedInFull(a));
}

/** Put what was typed after a command's name, such as `game:due`, into its fields. Bare words go into the first. */
function fillFromLine(name, form) {
  const [bare, ...pairs] = line.value.slice(name.length + 1).split(/ ([a-z_]+):/);
  if (bare.trim()) pairs.push(view.commands[name].options?.[0]?.name, bare);
  for (let at = 0; at < pairs.length; at += 2) {
    const [box, value] = [form.elements[pairs[at]], pairs[at + 1].trim()];
    if (box) box.value = [...(box.options ?? [])].find((option) => option.text === value)?.value ?? value;
    if (!box?.value) alert(`${view.words.notUnderstood} ${value}`);
  }
}

/** Offer the names that could complete the mention which is being typed. */
function showNames(typed) {
  const names = [...Object.values(view.users).filter((user) => user.bot), ...view.members.map((id) => view.users[id])];
  const complete = (name) => () => {
    line.value = line.value.replace(/@\w*$/, `@${name} `);
    show();
    line.focus();
  };
  const fitting = names.filter(({ name }) => name.toLowerCase().startsWith(typed.toLowerCase()));
  show(...fitting.map(({ name }) => h("button.option", { onclick: complete(name) }, `@${name}`)));
}

line.oninput = () => {
  const mention = /(?:^|\s)@(\w*)$/.exec(line.value);
  if (mention && !line.value.startsWith("/")) return showNames(mention[1]);
  const entry = (name) => [h("span", {}, `/${name}`, h("small", {}, translated(view.commands[name], "description")))];
  show(...matches().map((name) => h("button.option", { onclick: () => openCommand(name) }, entry(name))));
};

byId("composer").onsubmit = async (event) => {
  event.preventDefault();
  const form = picker.querySelector("form");
  if (form) return form.requestSubmit();
  if (line.value.startsWith("/")) return openCommand(matches()[0]);
  if (line.value.trim() && (await act({ do: "say", text: line.value }))) closeComposer();
};

document.addEventListener("keydown", (event) => event.key === "Escape" && closeComposer());

export function openCommand(name) {
  const command = view.commands[name];
  if (!command) return alert(view.words.noCommand);
  const given = () => Object.fromEntries(fields.map(({ read }) => read()).filter(([, value]) => value !== undefined));
  const suggest = (typing, text) => act({ do: "command", name, options: { ...given(), [typing]: text }, typing });
  const fields = (command.options ?? []).map((option) => field(option, suggest));
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await interact({ do: "command", name, options: given() })) closeComposer();
  };
  const heading = h("div.option", {}, h("span", {}, `/${name}`, h("small", {}, translated(command, "description"))));
  heading.append(h("button.close", { type: "button", "aria-label": view.words.cancel, onclick: closeComposer }, "✕"));
  show(h("form", { onsubmit }, heading, fields.map(({ element }) => element), h("button", { hidden: true })));
  if (isTypedInFull(name)) fillFromLine(name, picker.firstChild);
  line.value = `/${name}`;
  (picker.querySelector("[required]") ?? line).focus();
}

function field(option, suggest) {
  const [parts, read] = choicesOf(option) ? choiceBox(option, choicesOf(option)) : textBox(option, suggest);
  const element = h("label.field", {}, h("span", {}, option.name, h("small", {}, translated(option, "description"))), parts);
  return { element, read: () => [option.name, read()] };
}

function choicesOf(option) {
  if (option.type === BOOLEAN) return TRUTHS;
  if (option.type in ENTITIES) return entities(ENTITIES[option.type], option.channel_types);
  if (!option.choices?.length) return null;
  return option.choices.map((choice) => ({ label: translated(choice, "name"), value: choice.value }));
}

function choiceBox({ name, required }, choices) {
  const options = choices.map(({ label, value }) => h("option", { value: String(value) }, label));
  const box = h("select", { name, required }, h("option", { value: "" }), options);
  return [box, () => choices[box.selectedIndex - 1]?.value];
}

function textBox(option, suggest) {
  const isNumber = [INTEGER, NUMBER].includes(option.type);
  const { name, required, min_value: min, max_value: max, min_length: minlength, max_length: maxlength } = option;
  const kind = isNumber ? { type: "number", min, max, step: option.type === NUMBER && "any" } : { minlength, maxlength };
  const box = h("input", { name, required, autocomplete: "off", ...kind });
  const list = h("div.suggestions");
  const choose = (value) => (event) => {
    event.preventDefault();
    box.value = value;
    list.replaceChildren();
  };
  if (option.autocomplete) {
    box.onfocus = box.oninput = async () => {
      const typed = box.value;
      const suggestions = (await suggest(name, typed))?.suggestions ?? [];
      const entry = (each) => h("button.option", { type: "button", onclick: choose(each.value) }, translated(each, "name"));
      if (box.value === typed) list.replaceChildren(...suggestions.map(entry));
    };
  }
  return [[box, list], () => (box.value === "" ? undefined : isNumber ? Number(box.value) : box.value)];
}
