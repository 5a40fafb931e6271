// The page's whole script. It shows the HTML that comes down one socket, sends back what is
// tapped, and gets the socket back when that is lost. It knows no rule of any game.

/** The server pings each second, so a socket that has been silent this long is dead. */
const SILENCE_MS = 3000;
/** How long a slow network may take to answer, or to open the socket. */
const PATIENCE_MS = 10000;
const BETWEEN_TRIES_MS = 600;
/** After this long with no socket, the page says what may be wrong. */
const ADVICE_MS = 8000;
/** A second tap this soon on the same button, or on one that has taken its place, is the same tap. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 20;
/** How long a tap shows. */
const PRESSED_MS = 300;

const TROUBLE = {
  brief: "Not live. Trying to get back…",
  silent: "Not live. The host does not answer, so the game may be over. Still trying…",
  answers: "Not live. Reload, try another browser, or turn off iCloud Private Relay.",
  ended: "This link has ended. Ask for the new one.",
};

const main = document.querySelector("main");
const offline = document.getElementById("offline");
/** Only the room's screen has a voice. */
const voice = document.getElementById("voice");
const path = location.pathname;
const tokenKey = `bingo ${path.toLowerCase()}`;

/** @type {WebSocket | null} */
let socket = null;
/** @type {string | null} */
let token = null;
let timer = 0;
/** Goes up at each hang-up, so that a late answer to an earlier try is ignored. */
let attempt = 0;
/** When the socket was lost. While the page is live, or has had its last words, this is null. */
let lostAt = null;
let isDismissed = false;
/** @type {"silent" | "answers" | "ended"} what the link did when it was last asked */
let link = "silent";
/** The HTML as the server last sent it. */
let drawn = main.cloneNode(true);
let lastTap = { at: -Infinity, x: 0, y: 0, button: null };
let hasTwoFingers = false;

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
 * Changes `live` just where `after` differs from `before`. The rest keeps its focus, its typing,
 * any finger that is on it, and the browser's translation.
 * @param {Node} live
 * @param {Node} before
 * @param {Node} after
 */
function morph(live, before, after) {
  const [nodes, olds, news] = [live, before, after].map((parent) => [...parent.childNodes]);
  // A translation may split and join words, which leaves nothing to match them by.
  if (nodes.length !== olds.length) return live.replaceChildren(...after.cloneNode(true).childNodes);
  news.forEach((next, index) => {
    const [node, old] = [nodes[index], olds[index]];
    if (next.isEqualNode(old ?? null)) return;
    if (!node) {
      live.append(next.cloneNode(true));
    } else if (next instanceof Element && node.nodeName === next.nodeName && node.id === next.id) {
      morphAttributes(node, old, next);
      morph(node, old, next);
    } else {
      node.replaceWith(next.cloneNode(true));
    }
  });
  for (const node of nodes.slice(news.length)) node.remove();
}

/**
 * @param {Element} live
 * @param {Element} before
 * @param {Element} after
 */
function morphAttributes(live, before, after) {
  for (const { name } of before.attributes ?? []) {
    if (!after.hasAttribute(name)) live.removeAttribute(name);
  }
  for (const { name, value } of after.attributes) {
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
}

/** @param {string} html */
function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const [before, focused] = [drawn, document.activeElement];
  drawn = template.content;
  morph(main, before, drawn);
  // A screen reader would lose its place along with a button that has gone.
  if (focused && !focused.isConnected) main.focus({ preventScroll: true });
  if (newCue("data-buzz", before) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  const words = newCue("data-cheer", before) ?? newCue("data-say", before);
  if (words) say(words);
  lostAt = null;
  report();
}

/**
 * Speaks if the voice is on. The newest words cut off any others, so that it never falls behind.
 * @param {string} words
 */
function say(words) {
  if (!voice?.classList.contains("on")) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(new SpeechSynthesisUtterance(words));
}

function offerVoice() {
  voice.hidden = speechSynthesis.getVoices().length === 0;
}

function toggleVoice() {
  voice.textContent = voice.classList.toggle("on") ? "Turn voice off" : "Turn voice on";
  speechSynthesis.cancel();
  // Some browsers let a page speak only if it has first done so within a click.
  say(drawn.querySelector("[data-say]")?.dataset.say ?? "Eyes down");
}

/**
 * @param {string} attribute
 * @param {ParentNode} before
 * @returns {string | undefined} the attribute's value on the page, if that has just changed
 */
function newCue(attribute, before) {
  const [old, next] = [before, drawn].map((page) => page.querySelector(`[${attribute}]`)?.getAttribute(attribute));
  return next === old ? undefined : next;
}

/** Says whether the page is live, and why not. */
function report() {
  const isLive = lostAt === null || (isDismissed && link !== "ended");
  const isBrief = link !== "ended" && performance.now() - lostAt < ADVICE_MS;
  const words = isLive ? "" : TROUBLE[isBrief ? "brief" : link];
  if (offline.dataset.words !== words) offline.textContent = offline.dataset.words = words;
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
  attempt += 1;
  const old = socket;
  socket = null;
  if (!old) return;
  // Closing a socket that is still connecting breaks Safari's later ones.
  old.onmessage = old.onclose = null;
  old.onopen = () => old.close();
  if (old.readyState === WebSocket.OPEN) old.close();
}

/** @param {number} delay */
function reconnect(delay) {
  hangUp();
  if (lostAt === null) setTimeout(report, ADVICE_MS + BETWEEN_TRIES_MS);
  lostAt ??= performance.now();
  after(delay, ask);
}

function onLost() {
  reconnect(BETWEEN_TRIES_MS);
  report();
}

/** Asks until the link answers, and only then dials: browsers hold back a socket that keeps failing. */
async function ask() {
  after(BETWEEN_TRIES_MS, () => {
    report();
    ask();
  });
  const [asked, stop] = [attempt, new AbortController()];
  setTimeout(() => stop.abort(), PATIENCE_MS);
  const answer = await fetch(path, { method: "HEAD", cache: "no-store", signal: stop.signal }).catch(() => null);
  if (asked !== attempt) return;
  // A tunnel whose far end is down has errors of its own, which lack this header.
  if (answer?.headers.has("bingo-unknown-link")) link = "ended";
  else if (answer?.ok) link = "answers";
  else if (link !== "ended") link = "silent";
  if (answer?.ok) dial();
}

function dial() {
  hangUp();
  withStorage((storage) => (token = storage.getItem(tokenKey) ?? token));
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}/socket`);
  socket.onopen = () => send({ hello: token });
  socket.onmessage = (event) => onMessage(JSON.parse(event.data));
  socket.onclose = onLost;
  after(PATIENCE_MS, onLost);
}

/** @param {{ping?: number, token?: string, html?: string, last?: string}} message */
function onMessage(message) {
  after(SILENCE_MS, onLost);
  link = "silent";
  if ("ping" in message) {
    send({ pong: message.ping });
  } else if ("token" in message) {
    token = message.token;
    withStorage((storage) => storage.setItem(tokenKey, token));
  } else {
    isDismissed = "last" in message;
    show(message.html ?? message.last);
    if (isDismissed) hangUp();
  }
}

/**
 * A phone that is out of sight hangs up, so that the game knows at once that its player is away.
 * The room's screen goes on speaking from behind other windows.
 */
function followVisibility() {
  if (document.hidden && !voice) return hangUp();
  lostAt = null;
  reconnect(0);
  // Only a page on localhost or https is offered a wake lock.
  navigator.wakeLock?.request("screen").catch(() => {});
}

/** @param {MouseEvent} event */
function onTap(event) {
  const button = event.target.closest("button[data-tap]:not([aria-disabled])");
  if (!button) return;
  const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PX;
  const isSame = button === lastTap.button || (isNear && !lastTap.button?.isConnected);
  if (isSame && event.timeStamp - lastTap.at < DOUBLE_TAP_MS) return;
  lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY, button };
  if (send({ tap: { value: button.dataset.tap } })) {
    button.classList.add("pressed");
    setTimeout(() => button.classList.remove("pressed"), PRESSED_MS);
  }
}

main.addEventListener("click", onTap);
// Two thumbs that are down at once make no click, so each counts as it lifts.
main.addEventListener("pointerdown", (event) => (hasTwoFingers = !event.isPrimary));
main.addEventListener("pointerup", (event) => hasTwoFingers && onTap(event));

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  send({ tap: { value: form.dataset.tap, text: form.querySelector("input").value } });
});

if (voice && window.speechSynthesis) {
  voice.addEventListener("click", toggleVoice);
  speechSynthesis.onvoiceschanged = offerVoice;
  offerVoice();
}

document.addEventListener("visibilitychange", followVisibility);
window.addEventListener("pagehide", hangUp);
window.addEventListener("pageshow", (event) => event.persisted && followVisibility());
followVisibility();
