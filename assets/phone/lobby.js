// What the page shows before the GM has let it in, and after it has been sent away.

import { button, make } from "./elements.js";

const HELD = { free: "", taken: "has a phone", picked: "asked for", mine: "yours" };

/**
 * @param {Lobby} lobby
 * @param {Send} send
 */
export function lobbyPage({ characters }, send) {
  const picked = characters.find(({ held }) => held === "picked");
  const waiting = picked && `Waiting for the GM to let you in as ${picked.name}.`;
  return [
    make("h1", "", "Enfilade"),
    make("h2", "", waiting || (characters.length ? "Who are you playing?" : "The GM has no characters ready yet.")),
    make("div", "scrolls", ...characters.map((character) => characterButton(character, send))),
  ];
}

/**
 * @param {Character} character
 * @param {Send} send
 */
export function characterButton({ number, name, colour, held }, send) {
  const made = button(name, () => send({ type: "pick", number }), `character ${held === "picked" ? "primary" : ""}`);
  made.style.borderLeftColor = colour;
  made.append(make("span", "small", HELD[held]));
  return made;
}

/** @param {string} why */
export function sentAwayPage(why) {
  return [make("h1", "", "Enfilade"), make("h2", "", why), button("Join again", () => location.reload(), "primary")];
}
