// The page's line to the demo. The address's fragment, #person/channel/message, says who is looking at what.

import { byId } from "./dom.js";

/** What the person sees now, as bot/demo/view.py describes it. */
export const view = {};

export const address = (channel, message) => `#${[view.person, channel, message].filter(Boolean).join("/")}`;
export const findChannel = (id) => view.channels.find((channel) => channel.id === id);

/** The page's own copy of an uploaded file. */
export const local = (url) => new URL(url).pathname;

export function alert(text) {
  Object.assign(byId("alert"), { textContent: text ?? "", hidden: !text });
}

let socket;

/** Follow the person and channel in the address, and hand each new view of them to `show`. */
export function watch(show) {
  const [person = "", channel = ""] = location.hash.slice(1).split("/");
  socket?.close();
  const own = (socket = new WebSocket(`ws://${location.host}/view?${new URLSearchParams({ person, channel })}`));
  let newest;
  own.onmessage = async ({ data }) => {
    const next = (newest = JSON.parse(data));
    await loadPictures(next);
    if (own === socket && next === newest) show(next);
  };
  own.onclose = () => own === socket && alert(view.words?.stopped);
}

const pictures = new Map();

/** With its pictures at hand, a message changes all at once and nothing jumps. */
function loadPictures({ messages }) {
  const files = messages.flatMap((message) => message.attachments);
  const urls = files.filter((file) => file.content_type.startsWith("image/")).map((file) => local(file.url));
  for (const url of pictures.keys()) if (!urls.includes(url)) pictures.delete(url);
  for (const src of urls.filter((url) => !pictures.has(url))) {
    pictures.set(src, new Promise((done) => Object.assign(new Image(), { onload: done, onerror: done, src })));
  }
  return Promise.all(pictures.values());
}

/** Do something as the person. Resolves to the answer, or to null once the reason why it failed is on the page. */
export async function act(action) {
  const body = JSON.stringify({ person: view.person, channel: view.channel, ...action });
  const answer = await fetch("act", { method: "POST", body })
    .then(async (response) => (response.status === 413 ? { error: await response.text() } : response.json()))
    .catch(() => ({ error: view.words.stopped }));
  alert(answer.error);
  return answer.error ? null : answer;
}
