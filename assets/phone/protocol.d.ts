// What the page and the laptop say to each other. rules/phones/messages.py and replies.py explain each field.

type Point = [number, number];
type Harm = "unhurt" | "light" | "serious" | "grave" | "out" | "dead";
type Aims = "nothing" | "combatant" | "point" | "thing" | "lamp" | "area";

interface Wish {
  action: string;
  target?: number | null;
  points?: Point[];
  choices?: Record<string, string>;
  then_move?: boolean;
}

type Message =
  | { type: "hello"; key: string }
  | { type: "pick"; number: number }
  | { type: "look"; serial: number; wish: Wish }
  | { type: "ask"; moment: number; wish: Wish }
  | { type: "withdraw" }
  | { type: "answer"; moment: number; typed: string }
  | { type: "own_dice"; on: boolean }
  | { type: "ping"; at: Point };

type Send = (message: Message) => void;

interface Drawn {
  role: string;
  lines: Point[][];
  filled: boolean;
}

interface MapToken {
  number: number;
  name: string;
  at: Point;
  facing: number;
  size: number;
  stance: string;
  colour: string;
  emblem: string;
  harm: Harm;
  kind: "me" | "friend" | "foe";
  acting: boolean;
  note: string;
  shot: string;
}

interface PhoneMap {
  width: number;
  height: number;
  cell: number;
  tokens: MapToken[];
  figures: Drawn[];
}

interface Button {
  action: string;
  label: string;
  hint: string;
  aims: Aims;
  group: string;
  out_of_turn: boolean;
}

interface TrackLevel {
  label: string;
  filled: number;
  size: number;
  harm: Harm;
}

interface Throw {
  fell: string[];
  wanted: string;
  outcome: string;
  made: boolean | null;
}

interface Seat {
  name: string;
  colour: string;
  go: "" | "now" | "next";
  harm: Harm;
  track: TrackLevel[];
  wounds: string[];
  weapon: string;
  rounds: [number, number] | null;
  throws: Throw[];
}

interface Sheet {
  seat: Seat;
  headline: string;
  tags: string[];
  gear: string[];
  movement: string;
}

interface Question {
  title: string;
  dice: string;
  keys: string[];
  presses: number;
  options: string[];
}

interface PhoneScreen {
  type: "screen";
  moment: number;
  name: string;
  status: string;
  paused: boolean;
  own_dice: boolean;
  characters: Character[];
  clock: string;
  sheet: Sheet | null;
  map: PhoneMap | null;
  buttons: Button[];
  request: string;
  question: Question | null;
  news: string[];
  log: string[];
}

interface Character {
  number: number;
  name: string;
  colour: string;
  held: "free" | "taken" | "picked" | "mine";
}

interface Lobby {
  type: "lobby";
  characters: Character[];
}

interface Setting {
  key: string;
  label: string;
  value: string;
  options: [string, string][];
  span: [number, number] | null;
}

interface OwnCheck {
  total: string;
  modifiers: string[];
}

interface Card {
  type: "card";
  serial: number;
  title: string;
  facts: string[];
  checks: OwnCheck[];
  settings: Setting[];
  notes: string[];
  warnings: string[];
  problem: string;
  may_move_after: boolean;
  figures: Drawn[];
}

interface Key {
  type: "key";
  key: string;
}

interface Notice {
  type: "notice";
  text: string;
}

interface Pinged {
  type: "pinged";
  at: Point;
}

type Reply = PhoneScreen | Lobby | Card | Key | Notice | Pinged;
