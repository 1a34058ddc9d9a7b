// Discord's markdown, with its mentions, timestamps and emoji.

import { h } from "./dom.js";
import { address, alert, findChannel, view } from "./session.js";

const wrap = (selector) => (match) => h(selector, {}, inline(match[1]));

// The first rule that matches at a position wins.
const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (match) => match[1]],
  [/(`+)([^]*?[^`])\1(?!`)/y, (match) => h("code", {}, match[2])],
  [/<a?:(\w+):(\d+)>/y, (match) => emoji({ name: match[1], id: match[2] })],
  [/<@!?(\d+)>/y, (match) => h("span.mention", { "data-user": match[1] }, `@${view.users[match[1]]?.name ?? "?"}`)],
  [/<@&(\d+)>/y, (match) => h("span.mention", {}, `@${view.roles[match[1]] ?? "?"}`)],
  [/<#(\d+)>/y, (match) => channelLink(match[1])],
  [/<(\/[\w -]+):\d+>/y, (match) => h("span.mention", { "data-command": match[1].slice(1) }, match[1])],
  [/<t:(-?\d{1,12})(?::([tTdDfFR]))?>/y, (match) => timestamp(match[1], match[2] ?? "f")],
  [/\[((?:\\.|[^\]\\])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (match) => link("a", match[2], inline(match[1]))],
  [/<(https?:\/\/[^\s>]+)>|(https?:\/\/[^\s<]+[^\s<.,:;"')\]])/y, (match) => bareLink(match[1] ?? match[2])],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^*\\])+?)(?<!\s)\*(?!\*)/y, wrap("em")],
  [/\b_((?:__|\\[^]|[^_\\])+?)_\b/y, wrap("em")],
  [/~~((?:\\[^]|[^\\])+?)~~/y, wrap("s")],
  [/\|\|((?:\\[^]|[^\\])+?)\|\|/y, (match) => h("span.spoiler", { tabindex: 0 }, inline(match[1]))],
  [/[\p{L}\p{N}]+|[^]/uy, (match) => match[0]],
];

const BLOCKS = [
  [/```(?:\w*\n)?([^]+?)\n?```\n?/y, (match) => h("pre", {}, match[1])],
  [/(#{1,3}) +(.+)\n?/y, (match) => h(`h${match[1].length}`, {}, inline(match[2]))],
  [/-# +(.+)\n?/y, (match) => h("small", {}, inline(match[1]))],
  [/>>> ([^]*)/y, (match) => h("blockquote", {}, parse(match[1], BLOCKS))],
  [/(?:> .*\n?)+/y, (match) => h("blockquote", {}, parse(match[0].replace(/^> /gm, ""), BLOCKS))],
  [/(?: *[-*] +.+\n?)+/y, (match) => h("ul", {}, items(match[0]))],
  [/(?: *\d+\. +.+\n?)+/y, (match) => h("ol", { start: parseInt(match[0]) }, items(match[0]))],
  [/(.*(?:\n(?!```|#{1,3} |-# |> |>>> | *[-*] | *\d+\. ).*)*)\n?/y, (match) => h("p", {}, inline(`${match[1]}\n`))],
];

function parse(text, rules) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, build] of rules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      const node = build(match);
      if (typeof node === "string" && typeof nodes.at(-1) === "string") nodes.push(nodes.pop() + node);
      else nodes.push(node);
      at += match[0].length;
      break;
    }
  }
  return nodes;
}

const inline = (text) => parse(text, INLINE);
const items = (list) => list.trimEnd().split("\n").map((line) => h("li", {}, inline(line.replace(/^ *\S+ +/, ""))));
const ONLY_EMOJI = /^(?:\s*(?:<a?:\w+:\d+>|\p{Extended_Pictographic}\uFE0F?)){1,30}$/u;

export function markdown(source) {
  const text = source.trim().replace(/\r\n?|[\u2028\u2029]/g, "\n");
  return h(ONLY_EMOJI.test(text) ? "div.text.jumbo" : "div.text", {}, parse(text, BLOCKS));
}

export function emoji({ id, name }) {
  return id ? h("img.emoji", { src: `/emoji/${id}`, alt: `:${name}:` }) : h("span.emoji", {}, name);
}

const CHANNEL_URL = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?/;

/** A link to a channel or a message leads to the simulated one. */
export function link(selector, url, ...label) {
  const [, channel, message] = CHANNEL_URL.exec(url) ?? [];
  if (channel) return h(selector, enter(channel, message), label);
  return h(selector, { href: /^https?:/.test(url) && url, target: "_blank", rel: "noreferrer" }, label);
}

function enter(channel, message) {
  const refuse = () => (alert(view.words.noAccess), false);
  return { href: address(channel, message), onclick: !findChannel(channel) && refuse };
}

function bareLink(url) {
  const [, channel, message] = CHANNEL_URL.exec(url) ?? [];
  return channel ? channelLink(channel, message) : link("a", url, url);
}

export function channelLink(id, message) {
  const channel = findChannel(id);
  return h("a.mention", enter(id, message), channel ? channel.mark + channel.name : `🔒${view.words.locked}`, message && " › 💬");
}

const FORMATS = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };

function timestamp(seconds, style) {
  if (style === "R") return h("time", { "data-until": seconds }, relative(seconds));
  return h("time", {}, new Date(seconds * 1000).toLocaleString(view.locale, FORMATS[style]));
}

export function relative(seconds) {
  const ahead = seconds - Date.now() / 1000;
  const [unit, length] = Object.entries(UNITS).find(([, each]) => Math.abs(ahead) >= each) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(view.locale).format(Math.round(ahead / length), unit);
}
