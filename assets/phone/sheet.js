// The player's own character: in brief above the map, and whole on a page of its own.

import { make, tick } from "./elements.js";
import { characterButton } from "./lobby.js";

/** @param {PhoneScreen} screen */
export function heading({ name, clock, status, sheet, paused, question }) {
  const seat = sheet?.seat;
  const urgent = !paused && (seat?.go === "now" || question);
  const rounds = seat?.rounds && make("b", "", `${seat.rounds[0]}/${seat.rounds[1]}`);
  const wounds = seat?.wounds.join("; ");
  return [
    make("div", "line", make("h1", "", name), make("span", "muted", clock)),
    seat &&
      make(
        "div",
        "line small",
        make("span", "in-hand", make("span", "", seat.weapon), rounds),
        make("span", wounds ? "warning" : "muted", wounds || "Unhurt"),
      ),
    make(
      "div",
      `line status ${urgent ? "urgent" : ""}`,
      make("span", "", question ? (question.dice ? "Your roll" : "Your choice") : status),
      !question && !paused && make("span", "small", sheet?.movement),
    ),
  ];
}

/**
 * @param {PhoneScreen} screen
 * @param {Send} send
 */
export function sheetPage({ name, sheet, own_dice, characters }, send) {
  const dice = tick("I throw my own dice", own_dice, (on) => send({ type: "own_dice", on }));
  const others = characters.filter((other) => other.name !== name).map((other) => characterButton(other, send));
  const settings = [dice, others.length > 0 && make("h3", "", "Play another too"), ...others];
  if (!sheet) return settings;
  const { seat } = sheet;
  return [
    make("p", "check", ...[sheet.headline, ...sheet.tags].map((words) => words && make("span", "tag", words))),
    make("h3", "", "Wounds"),
    ...(seat.wounds.length ? seat.wounds.map((wound) => make("p", "warning", wound)) : [make("p", "", "Unhurt")]),
    seat.track.length > 0 && make("div", "track", ...seat.track.map(trackLevel)),
    seat.weapon && make("h3", "", "In hand"),
    make("p", "", seat.weapon, seat.rounds && `: ${seat.rounds[0]} of ${seat.rounds[1]} rounds`),
    seat.rounds && boxes(...seat.rounds, "rounds"),
    sheet.gear.length > 0 && make("h3", "", "Gear"),
    ...sheet.gear.map((thing) => make("p", "", thing)),
    ...settings,
  ];
}

/**
 * @param {Throw} thrown
 * @param {string[]} news It is shown below, so an outcome that it tells is not told twice.
 */
export function throwLine({ fell, wanted, outcome, made }, news) {
  const said = outcome && !news.includes(outcome) ? `${wanted}: ${outcome}` : wanted;
  const words = make("span", made === false ? "warning" : "", said);
  return make("p", "check", ...fell.map((total) => make("b", "die", total)), words);
}

/** @param {TrackLevel} level */
function trackLevel({ label, filled, size }) {
  return make("div", "", boxes(filled, size, "wounds"), make("span", "muted", label));
}

/**
 * @param {number} filled
 * @param {number} size
 * @param {string} kind
 */
function boxes(filled, size, kind) {
  const each = Array.from({ length: Math.min(size, 100) }, (_, index) => make("i", index < filled ? "full" : ""));
  return make("div", `boxes ${kind}`, ...each);
}
