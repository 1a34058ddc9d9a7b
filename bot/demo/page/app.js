// The page around the messages: who is looking, at which channel, and keeping the newest message in view.

import { closeComposer, openCommand } from "./composer.js";
import { byId, h, update } from "./dom.js";
import { openMenu } from "./forms.js";
import { relative } from "./markdown.js";
import { avatar, drawMessage } from "./messages.js";
import { act, address, alert, findChannel, view, watch } from "./session.js";

// It is laid out from the bottom, so 0 is the newest message, and the browser stays there by itself.
const scroller = byId("scroller");
const toNewest = () => scroller.scrollTo(0, 0);
const toggleDrawer = (isOpen) => document.body.classList.toggle("drawer", isOpen);
let isArriving = true;

function drawTop() {
  const { mark, name } = findChannel(view.channel);
  const hasNews = view.channels.some((channel) => channel.unread);
  const option = (value, label, chosen) => h("option", { value, selected: value === chosen }, label);
  const become = ({ target }) => (location.hash = `${target.value}/${view.channel}`);
  const speak = ({ target }) => act({ do: "speak", locale: target.value });
  const people = view.people.map((one) => option(one.name, one.label + (one.unread ? ` 🔔${one.unread}` : ""), view.person));
  const languages = Object.entries(view.languages).map(([code, label]) => option(code, label, view.locale));
  return [
    h("button.menu", { "aria-label": view.words.channels, "data-news": hasNews, onclick: () => toggleDrawer() }, "☰"),
    h("h1", {}, h("span", {}, mark), name),
    h("select", { id: "person", title: view.words.person, onchange: become }, people),
    h("select", { id: "language", title: view.words.language, onchange: speak }, languages),
  ];
}

function drawPlaces() {
  const channels = view.channels.map(({ id, mark, name, section, thread, archived, unread }, index) => [
    section !== view.channels[index - 1]?.section && h("h2", {}, section),
    h(
      "a",
      { href: address(id), "aria-current": id === view.channel && "page", "data-thread": thread, "data-archived": archived },
      h("span", {}, mark),
      name,
      unread > 0 && h("b", {}, unread),
    ),
  ]);
  const members = view.members.map((id) => h("button", { "data-user": id }, avatar(id), view.users[id].name));
  return [channels, h("h2", {}, view.words.members), members];
}

function show(next) {
  const last = view.messages?.at(-1)?.id;
  Object.assign(view, next);
  document.documentElement.lang = view.locale;
  update(byId("top"), drawTop());
  update(byId("places"), drawPlaces());
  update(byId("messages"), view.messages.map(drawMessage));
  byId("line").placeholder = byId("line").ariaLabel = view.words.compose;
  byId("send").ariaLabel = view.words.send;
  const newest = view.messages.at(-1);
  const isForMe = newest?.private || [newest?.author, newest?.reply?.user].includes(view.user);
  if (isArriving || (isForMe && BigInt(newest.id) > BigInt(last ?? 0))) toNewest();
  if (isArriving) arrive();
}

/** Show the message that a link named, and leave it out of the address, so that a reload comes back to the newest. */
function arrive() {
  isArriving = false;
  byId(`m${location.hash.split("/")[2]}`)?.scrollIntoView();
  history.replaceState(null, "", address(view.channel));
  document.body.dataset.at = `${view.person}/${view.channel}`;
}

addEventListener("hashchange", () => {
  isArriving = true;
  alert();
  closeComposer();
  watch(show);
});

document.addEventListener("click", ({ target }) => {
  const { user, command } = target.closest("[data-user], [data-command]")?.dataset ?? {};
  if (user) openMenu(user);
  if (command) openCommand(command);
  if (target.closest("#places a, #places button, #scroller")) toggleDrawer(false);
  if (target.closest("#alert")) alert();
});

setInterval(() => {
  for (const time of document.querySelectorAll("[data-until]")) time.textContent = relative(time.dataset.until);
}, 1000);

watch(show);
