// The page's whole script. It shows the HTML that comes down one socket, sends back what is
// tapped, and gets the socket back when that is lost. It knows no rule of any game.

/** The server pings each second, so a socket that has been silent this long is dead. */
const SILENCE_MS = 3000;
const BETWEEN_TRIES_MS = 400;
/** A second tap this soon, and this near the first, is the same tap. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 20;
/** How long a tap shows, if no new HTML takes its place. */
const PRESSED_MS = 600;

const main = document.querySelector("main");
const offline = document.getElementById("offline");
const path = location.pathname;
const tokenKey = `bingo ${path.toLowerCase()}`;

/** @type {WebSocket | null} */
let socket = null;
/** @type {string | null} */
let token = null;
let timer = 0;
let lastTap = { at: -Infinity, x: 0, y: 0 };

/**
 * Uses the browser's storage, which a private window may refuse. The token then lasts until a reload.
 * @param {(storage: Storage) => void} use
 */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The game goes on without it.
  }
}

/**
 * Makes the children of `old` like those of `fresh`. Whatever has not changed is left alone, so
 * that it keeps its focus, its typing and any finger that is on it.
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((next, index) => {
    const node = old.childNodes[index];
    if (!node) {
      old.append(next);
    } else if (node.nodeName !== next.nodeName || node.id !== next.id) {
      node.replaceWith(next);
    } else if (node instanceof Element) {
      copyAttributes(node, next);
      morph(node, next);
    } else if (node.nodeValue !== next.nodeValue) {
      node.nodeValue = next.nodeValue;
    }
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** @param {string} html */
function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morph(main, template.content);
  setLive(true);
}

/** @param {boolean} isLive */
function setLive(isLive) {
  offline.hidden = isLive;
  main.classList.toggle("stale", !isLive);
}

/**
 * @param {object} message
 * @returns {boolean} whether the message went out
 */
function send(message) {
  const isOpen = socket?.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify(message));
  return isOpen;
}

/**
 * There is one timer, since the page only ever waits for one thing.
 * @param {number} delay
 * @param {() => void} act
 */
function after(delay, act) {
  clearTimeout(timer);
  timer = setTimeout(act, delay);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
}

function dialAgain() {
  hangUp();
  setLive(false);
  after(BETWEEN_TRIES_MS, dial);
}

function dial() {
  hangUp();
  withStorage((storage) => (token = storage.getItem(tokenKey) ?? token));
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}/socket`);
  socket.onopen = () => send({ hello: token });
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = dialAgain;
  after(SILENCE_MS, dialAgain);
}

/** @param {{ping?: number, token?: string, html?: string, last?: string}} message */
function hear(message) {
  after(SILENCE_MS, dialAgain);
  if ("ping" in message) {
    send({ pong: message.ping });
  } else if ("token" in message) {
    token = message.token;
    withStorage((storage) => storage.setItem(tokenKey, token));
  } else if ("html" in message) {
    show(message.html);
  } else {
    show(message.last);
    hangUp();
  }
}

/** A page that is out of sight hangs up, so that the game knows at once that its player is away. */
function followVisibility() {
  if (document.hidden) hangUp();
  else dial();
}

main.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-tap]");
  if (!button) return;
  // A key or a screen reader gives no place, so the button's own is used.
  const box = button.getBoundingClientRect();
  const [x, y] = event.detail > 0 ? [event.clientX, event.clientY] : [box.x, box.y];
  const isNear = Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_PX;
  if (isNear && event.timeStamp - lastTap.at < DOUBLE_TAP_MS) return;
  lastTap = { at: event.timeStamp, x, y };
  if (send({ tap: { value: button.dataset.tap } })) {
    button.classList.add("pressed");
    setTimeout(() => button.classList.remove("pressed"), PRESSED_MS);
  }
});

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  send({ tap: { value: form.dataset.tap, text: form.querySelector("input").value } });
});

document.addEventListener("visibilitychange", followVisibility);
window.addEventListener("pagehide", hangUp);
window.addEventListener("pageshow", (event) => event.persisted && followVisibility());
followVisibility();
