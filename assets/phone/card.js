// The card: what a wish would do, its choices, and the button that asks for it.

import { button, make, tick, toggle } from "./elements.js";

const MOST_ABREAST = 3;
const MOST_LETTERS_ABREAST = 26;

/**
 * @param {Card} card
 * @param {Wish} wish
 * @param {boolean} fresh Whether the card is that of the wish as it now stands.
 * @param {{change: (changes: Partial<Wish>) => void, cancel: () => void, ask: () => void}} on
 */
export function cardPanel(card, wish, fresh, on) {
  const go = button(card.title, on.ask, "primary wide");
  go.disabled = !fresh || Boolean(card.problem);
  const settings = card.settings.map((each) =>
    setting(each, (value) => on.change({ choices: { ...wish.choices, [each.key]: value } })),
  );
  const thenMove = tick("Move afterwards", Boolean(wish.then_move), (then_move) => on.change({ then_move }));
  return [
    make(
      "div",
      "scrolls",
      ...card.facts.map((fact) => make("p", "fact", fact)),
      ...card.checks.map(({ total, modifiers }) =>
        make("p", "check", make("b", "", total), ...modifiers.map((words) => make("span", "tag", words))),
      ),
      ...settings,
      ...card.notes.map((note) => make("p", "muted", note)),
      card.may_move_after && !card.problem && thenMove,
    ),
    ...[...card.warnings, card.problem].map((words) => words && make("p", "warning", words)),
    make("div", "row", button("Cancel", on.cancel), go),
  ];
}

/**
 * @param {Setting} shown
 * @param {(value: string) => void} choose
 */
function setting(shown, choose) {
  return make("div", "setting", make("span", "muted", shown.label), chooser(shown, choose));
}

/**
 * @param {Setting} shown
 * @param {(value: string) => void} choose
 */
function chooser({ label, value, options, span }, choose) {
  /** @type {[string, string][]} */
  const all = span ? numbers(...span).map((number) => [number, number]) : options;
  if (all.length <= MOST_ABREAST && all.map(([, words]) => words).join("").length <= MOST_LETTERS_ABREAST) {
    return make("div", "segments", ...all.map(([key, words]) => toggle(words, key === value, () => choose(key))));
  }
  const list = make("select", "", ...all.map(([key, words]) => new Option(words, key, false, key === value)));
  list.setAttribute("aria-label", label);
  list.addEventListener("change", () => choose(list.value));
  return list;
}

/** @param {number} low @param {number} high */
function numbers(low, high) {
  return Array.from({ length: high - low + 1 }, (_, index) => String(low + index));
}
