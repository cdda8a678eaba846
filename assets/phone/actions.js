// The panel while no card is open: the news, the enemies in view and the character's buttons.

import { button, make } from "./elements.js";
import { throwLine } from "./sheet.js";

/**
 * @typedef {object} Taps
 * @property {(offered: Button) => void} take
 * @property {(token: MapToken) => void} aim
 * @property {(open: boolean) => void} more
 */

/**
 * @param {PhoneScreen} screen
 * @param {Taps} on
 */
export function actionsPanel({ buttons, clock, news, sheet, map }, on) {
  const up = buttons.length > 0 && sheet?.seat.go === "now";
  // Between fights there are no goes to wait for.
  const free = up || (buttons.length > 0 && !clock);
  const me = map?.tokens.find((token) => token.kind === "me")?.at ?? [0, 0];
  const away = (/** @type {MapToken} */ { at }) => Math.hypot(at[0] - me[0], at[1] - me[1]);
  const foes = (map?.tokens ?? [])
    .filter(({ kind, harm }) => kind === "foe" && harm !== "out" && harm !== "dead")
    .sort((one, other) => Number(!one.shot) - Number(!other.shot) || away(one) - away(other));
  const look = (/** @type {Button} */ { out_of_turn }) => (free || out_of_turn ? "" : "idle");
  const first = buttons
    .filter(({ group }) => !group)
    .map((each) => button(each.label, () => on.take(each), look(each)));
  const hint = foes.some(({ shot }) => shot) ? "Tap a square or an enemy." : "Tap a square to move.";
  return [
    make(
      "div",
      "scrolls news",
      ...(sheet?.seat.throws ?? []).map((thrown) => throwLine(thrown, news)),
      ...news.map((line) => make("p", "", line)),
      free && !news.length && make("p", "muted", hint),
    ),
    up && foes.length > 0 && make("div", "targets", ...foes.map((foe) => target(foe, on))),
    buttons.length > 0 &&
      make(
        "div",
        "buttons first",
        ...first,
        button("More…", () => on.more(true), free ? "" : "idle"),
      ),
  ];
}

/**
 * @param {Button[]} buttons
 * @param {Taps} on
 */
export function morePanel(buttons, on) {
  const groups = [...new Set(buttons.map(({ group }) => group))].filter(Boolean);
  const lists = groups.flatMap((name) => [
    make("h3", "", name),
    make(
      "div",
      "buttons",
      ...buttons.filter(({ group }) => group === name).map((each) => button(each.label, () => on.take(each))),
    ),
  ]);
  return [make("div", "scrolls tall", ...lists), button("Back", () => on.more(false))];
}

/**
 * @param {MapToken} foe
 * @param {Taps} on
 */
function target(foe, on) {
  const made = button("", () => on.aim(foe), foe.shot ? "" : "idle", `Target ${foe.name}`);
  made.style.borderLeftColor = foe.colour;
  made.append(make("b", "", foe.name), make("span", "muted", foe.shot || foe.note));
  return made;
}
