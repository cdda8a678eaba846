// Holds what the player is in the middle of, and shows what the laptop sends. It knows no rule of any game.

import { actionsPanel, morePanel } from "./actions.js";
import { cardPanel } from "./card.js";
import { connect } from "./connection.js";
import { button, byId, fill, make, toggle } from "./elements.js";
import { lobbyPage, sentAwayPage } from "./lobby.js";
import { MapView } from "./map.js";
import { questionPanel } from "./question.js";
import { heading, sheetPage } from "./sheet.js";

const WALK = "@walk";
const ATTACK = "@attack";
const TABS = ["Map", "Me", "Log"];
const NOTICE_MS = 5000;
const LOOK_AGAIN_MS = 150;

/**
 * @typedef {object} Draft A wish that the player is putting together.
 * @property {Wish} wish
 * @property {Aims} aims
 * @property {Card | null} card
 * @property {number} moment That of the screen on which its card was asked for.
 * @property {boolean} fresh
 */

/** @type {PhoneScreen | null} */
let screen = null;
/** @type {Draft | null} */
let draft = null;
let serial = 0;
let tab = "Map";
let showsMore = false;
let pinging = false;
let noticeTimer = 0;
let lookTimer = 0;

const map = new MapView(byId("map"), tapped);
const send = connect({
  reply: heard,
  picture: (picture) => map.setPicture(picture),
  trouble(words) {
    byId("offline").hidden = !words;
    byId("offline").textContent = words;
    byId("game").inert = byId("door").inert = Boolean(words);
  },
  sentAway: (why) => showDoor(why, () => sentAwayPage(why)),
});

/** @param {Reply} reply */
function heard(reply) {
  if (reply.type === "lobby") showDoor(reply, () => lobbyPage(reply, send));
  else if (reply.type === "screen") takeScreen(reply);
  else if (reply.type === "card") takeCard(reply);
  else if (reply.type === "notice") notify(reply.text);
  else if (reply.type === "pinged") map.ping(reply.at);
}

/**
 * @param {unknown} facts
 * @param {Parameters<typeof fill>[2]} build
 */
function showDoor(facts, build) {
  screen = draft = null;
  byId("game").hidden = true;
  byId("door").hidden = false;
  fill(byId("door"), facts, build);
}

/** @param {PhoneScreen} next */
function takeScreen(next) {
  const called = call(next) && call(next) !== (screen && call(screen));
  const another = next.name !== screen?.name;
  // The GM may have gone on to another encounter.
  const resumed = screen?.paused && !next.paused;
  screen = next;
  if (another || !next.buttons.length) {
    draft = null;
    showsMore = pinging = false;
  }
  if (called) {
    navigator.vibrate?.([150, 80, 150]);
    tab = "Map";
  }
  document.title = `${call(next) ? "● " : ""}${next.name} – Enfilade`;
  show();
  if (another || resumed || (called && !next.question && !draft)) map.centre();
  else if (called && map.me) map.revealForNow([map.me.at]);
  window.clearTimeout(lookTimer);
  lookTimer = window.setTimeout(look, LOOK_AGAIN_MS);
}

/**
 * What the player is wanted for. The phone buzzes each time that this changes.
 * @param {PhoneScreen} shown
 */
function call({ name, paused, question, sheet, clock, moment }) {
  if (question) return `question ${moment}`;
  return !paused && sheet?.seat.go === "now" ? `go ${name} ${clock}` : "";
}

/** @param {Card} card */
function takeCard(card) {
  if (!draft || card.serial !== serial) return;
  const changed = !draft.fresh;
  Object.assign(draft, { card, fresh: true });
  show();
  const { target, points = [] } = draft.wish;
  const concerned = (screen?.map?.tokens ?? []).filter(({ number, kind }) => number === target || kind === "me");
  if (changed) map.revealForNow([...concerned.map(({ at }) => at), ...points]);
}

/** @param {string} words */
function notify(words) {
  const notice = byId("notice");
  notice.textContent = words;
  notice.hidden = false;
  window.clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => {
    notice.hidden = true;
  }, NOTICE_MS);
}

function look() {
  if (!draft || !screen) return;
  serial += 1;
  draft.moment = screen.moment;
  send({ type: "look", serial, wish: draft.wish });
}

/**
 * @param {Wish} wish
 * @param {Aims} aims
 */
function wishFor(wish, aims) {
  draft = { wish, aims, card: draft?.card ?? null, moment: 0, fresh: false };
  showsMore = false;
  tab = "Map";
  look();
  show();
}

/**
 * @param {Point} at
 * @param {MapToken | undefined} token
 */
function tapped(at, token) {
  if (!screen || screen.paused) return;
  if (pinging) {
    pinging = false;
    send({ type: "ping", at });
    return show();
  }
  if (!screen.buttons.length || screen.request || screen.question) return;
  if (draft && draft.aims !== "nothing") return aim(draft, at, token);
  if (token?.kind === "foe") wishFor({ action: ATTACK, target: token.number }, "nothing");
  else if (token) notify([token.name, token.note].filter(Boolean).join(": "));
  else wishFor({ action: WALK, points: [at] }, "nothing");
}

/**
 * @param {Draft} aiming
 * @param {Point} at
 * @param {MapToken | undefined} token
 */
function aim({ wish, aims }, at, token) {
  if (aims === "area") {
    const first = wish.points?.length === 1 ? wish.points : [];
    wishFor({ ...wish, points: [...first, at] }, aims);
  } else if (token && (aims === "combatant" || aims === "point")) {
    wishFor({ ...wish, target: token.number, points: [] }, aims);
  } else if (aims !== "combatant") {
    wishFor({ ...wish, target: null, points: [at] }, aims);
  }
}

/** @type {import("./actions.js").Taps} */
const taps = {
  take: ({ action, aims }) => wishFor({ action }, aims),
  aim: ({ number }) => wishFor({ action: ATTACK, target: number }, "nothing"),
  more(open) {
    showsMore = open;
    show();
  },
};

const onCard = {
  /** @param {Partial<Wish>} changes */
  change: (changes) => draft && wishFor({ ...draft.wish, ...changes }, draft.aims),
  cancel() {
    draft = null;
    show();
  },
  ask() {
    if (draft) send({ type: "ask", moment: draft.moment, wish: draft.wish });
    onCard.cancel();
  },
};

function show() {
  if (!screen) return;
  const shown = screen;
  byId("door").hidden = true;
  byId("game").hidden = false;
  fill(byId("head"), shown, () => heading(shown));
  fill(byId("tabs"), tab, () => TABS.map((name) => toggle(name, name === tab, () => turnTo(name))));
  fill(byId("map-tools"), [pinging, shown.paused, !shown.map], () => (shown.map ? mapTools(shown) : []));
  showPanel(shown);
  showPage(shown);
  map.show(shown.map, [...(draft?.card?.figures ?? []), ...firstCorner(shown)], draft?.wish.target ?? null);
  if (!draft && !shown.question && !shown.request) map.goBack();
}

/** @param {string} name */
function turnTo(name) {
  tab = name;
  show();
}

/** @param {PhoneScreen} shown */
function mapTools({ paused }) {
  const ping = toggle(pinging ? "Tap a spot" : "Ping", pinging, () => {
    pinging = !pinging;
    show();
  });
  return [
    !paused && ping,
    button("−", () => map.zoom(1 / 1.5), "", "Zoom out"),
    button("+", () => map.zoom(1.5), "", "Zoom in"),
    button("◎", () => map.centre(), "", "Find me"),
  ];
}

/**
 * A cross where the first corner of an area was tapped.
 * @param {PhoneScreen} shown
 * @returns {Drawn[]}
 */
function firstCorner(shown) {
  const [corner, second] = draft?.aims === "area" ? (draft.wish.points ?? []) : [];
  if (!corner || second) return [];
  const [[x, y], arm] = [corner, (shown.map?.cell ?? 1) / 2];
  /** @type {Point[][]} */
  const lines = [-arm, arm].map((slant) => [
    [x - arm, y - slant],
    [x + arm, y + slant],
  ]);
  return [{ role: "path", lines, filled: false }];
}

/** @param {PhoneScreen} shown */
function showPanel(shown) {
  const panel = byId("panel");
  const { question, request, moment, buttons } = shown;
  panel.hidden = tab !== "Map" && !question;
  if (question) {
    const answer = (/** @type {string} */ typed) => send({ type: "answer", moment, typed });
    fill(panel, [question, moment], () => questionPanel(question, shown.news, answer));
  } else if (request) {
    const withdraw = button("Take it back", () => send({ type: "withdraw" }));
    fill(panel, request, () => [make("h2", "", request), make("p", "muted", "This is with the GM."), withdraw]);
  } else if (draft?.card) {
    const { card, wish, fresh } = draft;
    fill(panel, [{ ...card, serial: 0 }, wish, fresh], () => cardPanel(card, wish, fresh, onCard));
  } else if (showsMore) {
    fill(panel, buttons, () => morePanel(buttons, taps));
  } else {
    fill(panel, [buttons, shown.clock, shown.news, shown.sheet, shown.map?.tokens], () => actionsPanel(shown, taps));
  }
}

/** @param {PhoneScreen} shown */
function showPage(shown) {
  const page = byId("page");
  page.hidden = tab === "Map";
  if (tab === "Me") fill(page, [shown.sheet, shown.own_dice, shown.characters], () => sheetPage(shown, send));
  if (tab === "Log") {
    const lines = shown.log.length ? [...shown.log].reverse() : ["Nothing has happened yet."];
    fill(page, lines, () => lines.map((line) => make("p", "entry", line)));
  }
}
