// Asks for dice on a pad of large keys, or for a choice.

import { button, make } from "./elements.js";

/**
 * @param {Question} question
 * @param {string[]} story What has led up to it.
 * @param {(typed: string) => void} answer
 */
export function questionPanel(question, story, answer) {
  const lead = [...story.slice(-2).map((line) => make("p", "muted", line)), make("h2", "", question.title)];
  if (!question.dice) {
    const options = question.options.map((words, place) => button(words, () => answer(String(place))));
    return [...lead, make("div", "scrolls options", ...options)];
  }

  /** @type {string[]} */
  const pressed = [];
  const typed = () => pressed.join(question.presses ? " " : "");
  const shown = make("output", "");
  const send = button("Send", () => answer(typed()), "primary wide");
  const show = () => {
    const toCome = Math.max(0, question.presses - pressed.length);
    shown.textContent = question.presses ? `${typed()}${" ·".repeat(toCome)}` : typed() || "Total";
    shown.classList.toggle("muted", !pressed.length);
    send.disabled = !typed().trim() || toCome > 0;
  };
  /** @param {string} key */
  const press = (key) => {
    if (question.presses && pressed.length === question.presses) pressed.pop();
    pressed.push(key);
    show();
  };
  const rubOut = () => {
    pressed.pop();
    show();
  };
  show();
  return [
    ...lead,
    make(
      "div",
      "row",
      shown,
      !question.presses && button("Next", () => press(" ")),
      button("⌫", rubOut, "", "Rub out"),
    ),
    make("div", "pad", ...question.keys.map((key) => button(key, () => press(key)))),
    make(
      "div",
      "row",
      button("Roll for me", () => answer("")),
      send,
    ),
  ];
}
