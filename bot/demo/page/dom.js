// Building and updating elements. A string only ever becomes a text node, so nothing that anybody writes is markup.

export const byId = (id) => document.getElementById(id);

/** h("a.link", {href, onclick}, "text"). Attributes and children that are null, undefined or false are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (!isPresent(value)) continue;
    if (name.startsWith("on")) element[name] = value;
    else if (name === "colour") element.style.setProperty("--colour", value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;
const present = (children) => children.flat(Infinity).filter(isPresent);

/** Make an element's children like these, keeping what is there, so that a redraw loses no tap, focus or open list. */
export function update(parent, ...children) {
  const wanted = present(children);
  const ids = new Set(wanted.map((node) => node.id));
  for (const old of [...parent.children]) if (old.id && !ids.has(old.id)) old.remove();
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (old?.nodeName === node.nodeName && old.id === node.id) copy(node, old);
    else if (old && !old.id) old.replaceWith(node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function copy(node, old) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) {
    if (name === "style") old.style.cssText = node.style.cssText;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  Object.assign(old, { onclick: node.onclick, onchange: node.onchange });
  const chosen = node.value;
  update(old, [...node.childNodes]);
  if (old.nodeName === "SELECT" && old.value !== chosen) old.value = chosen;
}
