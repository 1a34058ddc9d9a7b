// A message and its components.

import { h } from "./dom.js";
import { interact, openSelect, optionsOf } from "./forms.js";
import { channelLink, emoji, link, markdown } from "./markdown.js";
import { act, address, local, view } from "./session.js";

const hex = (colour) => `#${colour.toString(16).padStart(6, "0")}`;
const picture = (selector, { media, description }) => h(selector, { src: local(media.url), alt: description ?? "" });

// By Discord's number for each type.
const COMPONENTS = {
  1: (row, id) => h("div.row", {}, draw(row.components, id)),
  2: button,
  3: select,
  5: select,
  6: select,
  7: select,
  8: select,
  9: (part, id) => h("div.section", {}, h("div.stack", {}, draw(part.components, id)), draw([part.accessory], id)),
  10: (text) => markdown(text.content),
  11: (thumbnail) => picture("img.thumbnail", thumbnail),
  12: (gallery) => h("div.gallery", {}, gallery.items.map((item) => picture("img", item))),
  13: (part) => file(part.file.url, part.name, part.size),
  14: (part) => h("hr", { "data-spacing": part.spacing, "data-blank": part.divider === false }),
  17: (box, id) => h("div.container.stack", { colour: box.accent_color && hex(box.accent_color) }, draw(box.components, id)),
};

const draw = (components, id) => components.map((part) => COMPONENTS[part.type](part, id));

function button(part, message) {
  const face = [part.emoji && emoji(part.emoji), part.label && h("span", {}, part.label)];
  if (part.url) return link("a.button", part.url, face, h("span", {}, "↗"));
  const { custom_id, disabled } = part;
  const onclick = () => interact({ do: "press", message, custom_id });
  return h(`button.button.style-${part.style}`, { "data-id": custom_id, disabled, onclick }, face);
}

function select(part, message) {
  const { custom_id, disabled } = part;
  const chosen = optionsOf(part).filter((option) => option.default);
  const onclick = () => openSelect(part, (values) => interact({ do: "press", message, custom_id, values }));
  const label = chosen.map((option) => option.label).join(", ") || (part.placeholder ?? view.words.choose);
  const face = [chosen[0]?.emoji && emoji(chosen[0].emoji), h("span", {}, label)];
  return h("button.select", { "data-id": custom_id, disabled, onclick }, face);
}

function file(url, name, size) {
  const details = [h("span", {}, name), h("small", {}, `${Math.ceil(size / 1024)} KB`)];
  return h("a.file", { href: local(url), download: name }, h("span.icon", {}, "📄"), h("div", {}, details));
}

function attachment({ url, filename, size, description, content_type }) {
  if (!content_type.startsWith("image/")) return file(url, filename, size);
  return h("div.gallery", {}, picture("img", { media: { url }, description }));
}

export function avatar(id) {
  const { name, bot } = view.users[id];
  const hue = (name.charCodeAt(0) * 47) % 360;
  return h("span.avatar", { colour: bot ? "#2e7d5b" : `hsl(${hue} 45% 42%)`, "data-user": id }, bot ? "🍷" : name[0]);
}

function replyLine({ user, command, message }) {
  if (!user) return h("div.reply", {}, h("em", {}, view.words.deleted));
  const rest = command
    ? [`${view.words.used} `, h("span.mention", {}, command)]
    : h("a", { href: address(view.channel, message) }, h("em", {}, view.words.original));
  return h("div.reply", {}, h("strong", {}, view.users[user].name), " ", rest);
}

function body(message) {
  if (message.loading) return h("small", {}, view.words.thinking);
  if (message.thread) return h("div", {}, `${view.words.thread} `, channelLink(message.thread));
  // A message of Components V2 has no content, and shows only the files that a component names.
  const isPlain = message.components.every((part) => part.type === 1);
  return [
    message.content && markdown(message.content),
    isPlain && message.attachments.map(attachment),
    draw(message.components, message.id),
  ].filter(Boolean);
}

export function drawMessage(message) {
  const { name, bot } = view.users[message.author];
  const time = new Date(message.time).toLocaleTimeString(view.locale, { timeStyle: "short" });
  const dismiss = h("button", { onclick: () => act({ do: "dismiss", message: message.id }) }, view.words.dismiss);
  return h(
    "article",
    { id: `m${message.id}`, "data-private": message.private, "data-mentioned": message.mentioned },
    message.reply && replyLine(message.reply),
    h("div.author", {}, avatar(message.author), h("strong", { "data-user": message.author }, name), bot && h("span.tag", {}, "APP"), h("small", {}, time)),
    h("div.body.stack", {}, body(message)),
    message.private && h("div.private", {}, `${view.words.private} · `, dismiss),
  );
}
