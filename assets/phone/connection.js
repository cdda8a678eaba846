// Keeps a connection to the laptop, and makes a new one after a sleep, a reload or a gap in the Wi-Fi.

const SENT_AWAY = 4000;
const LONGEST_WAIT_MS = 4000;
const TRIES_BEFORE_DOUBT = 6;
const STORED = `enfilade ${location.pathname}`;

/**
 * @typedef {object} Listener
 * @property {(reply: Reply) => void} reply
 * @property {(picture: ArrayBuffer) => void} picture
 * @property {(trouble: string) => void} trouble It is empty once the laptop answers.
 * @property {(why: string) => void} sentAway
 */

/**
 * @param {Listener} listener
 * @returns {Send}
 */
export function connect(listener) {
  /** @type {WebSocket | null} */
  let socket = null;
  let key = stored();
  let tries = 0;
  let retry = 0;
  let welcome = true;

  /** @type {Send} */
  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  /** @param {MessageEvent<string | ArrayBuffer>} event */
  function heard({ data }) {
    tries = 0;
    listener.trouble("");
    if (typeof data !== "string") return listener.picture(data);
    /** @type {Reply} */
    const reply = JSON.parse(data);
    if (reply.type !== "key") return listener.reply(reply);
    key = reply.key;
    store(key);
  }

  /** @param {CloseEvent} event */
  function closed({ code, reason }) {
    if (code === SENT_AWAY) {
      welcome = false;
      return listener.sentAway(reason);
    }
    tries += 1;
    const doubt = "The laptop does not answer. Check the Wi-Fi, or scan the code again.";
    listener.trouble(tries < TRIES_BEFORE_DOUBT ? "Reconnecting…" : doubt);
    retry = window.setTimeout(open, Math.min(LONGEST_WAIT_MS, 125 * 2 ** tries));
  }

  function open() {
    if (!welcome) return;
    window.clearTimeout(retry);
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/[^/]*$/, "")}socket`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => send({ type: "hello", key });
    socket.onmessage = heard;
    socket.onclose = closed;
  }

  // After a sleep the old socket may look open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  window.addEventListener("online", open);
  open();
  return send;
}

// A private window may refuse to store anything. The key then lasts until the page is reloaded.
function stored() {
  try {
    return localStorage.getItem(STORED) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key */
function store(key) {
  try {
    localStorage.setItem(STORED, key);
  } catch {}
}
