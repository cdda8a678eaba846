// The map: a picture of the ground from the laptop, with tokens and lines over it. One finger pans and two zoom.

import { shape } from "./elements.js";
import { placeNames } from "./names.js";

const FIRST_PIXELS_A_SQUARE = 28;
const LEAST_PIXELS_TO_SHOW_A_FOE = 18;
const LEAST_PIXELS_A_SQUARE = 2;
const MOST_PIXELS_A_SQUARE = 90;
const LEAST_RADIUS = 9;
const THUMB = 20;
const TAP_SLACK = 9;
const EDGE = 36;
const TOOLS = 40;
const LOWEST_WITH_TOOLS = 190;
const PING_MS = 2500;
const BOUNDS_BYTES = 32;

/** @type {Record<string, number>} */
const CORNERS = { triangle: 3, diamond: 4, square: 4, star: 5, hexagon: 6 };

export class MapView {
  /**
   * @param {Element} svg
   * @param {(at: Point, token: MapToken | undefined) => void} tapped
   */
  constructor(svg, tapped) {
    this.svg = svg;
    this.tapped = tapped;
    this.ground = shape("image", { preserveAspectRatio: "none" });
    this.lines = shape("g", {});
    this.world = shape("g", {}, this.ground, this.lines);
    this.tokens = shape("g", {});
    svg.append(this.world, this.tokens);
    /** The point at the top left corner, which stays put as the panel below grows and shrinks. @type {Point} */
    this.corner = [0, 0];
    /** Pixels a metre. It is 0 until there is a map. */
    this.scale = 0;
    /** The view to go back to once a card or a question has gone. @type {{corner: Point, scale: number} | null} */
    this.earlier = null;
    /** @type {PhoneMap | null} */
    this.map = null;
    /** @type {number | null} */
    this.target = null;
    /** @type {Point | null} */
    this.pinged = null;
    this.pingTimer = 0;
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    this.travelled = 0;
    for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      svg.addEventListener(kind, (event) => event instanceof PointerEvent && this.touched(event));
    }
    window.addEventListener("resize", () => this.me && this.reveal([this.me.at]));
  }

  get me() {
    return this.map?.tokens.find((token) => token.kind === "me");
  }

  /** @param {ArrayBuffer} packed Its bounds in metres, and then a JPEG. */
  setPicture(packed) {
    const [left = 0, top = 0, right = 0, bottom = 0] = new Float64Array(packed.slice(0, BOUNDS_BYTES));
    const href = URL.createObjectURL(new Blob([packed.slice(BOUNDS_BYTES)], { type: "image/jpeg" }));
    const size = { x: left, y: top, width: right - left, height: bottom - top };
    const [old, ground] = [this.ground, shape("image", { href, preserveAspectRatio: "none", ...size })];
    // The old one stays beneath until this has been decoded, so that the map does not blink.
    ground.addEventListener("load", () => {
      URL.revokeObjectURL(old.getAttribute("href") ?? "");
      old.remove();
    });
    old.after(ground);
    this.ground = ground;
  }

  /**
   * @param {PhoneMap | null} map
   * @param {Drawn[]} figures Those of the card.
   * @param {number | null} target
   */
  show(map, figures, target) {
    const before = this.me?.at;
    const resized = map?.cell !== this.map?.cell;
    this.map = map;
    this.target = target;
    this.svg.classList.toggle("empty", !map);
    this.lines.replaceChildren(...[...(map?.figures ?? []), ...figures].map(figure));
    if (resized) this.centre();
    else if (this.me && String(before) !== String(this.me.at)) this.reveal([this.me.at]);
    this.draw();
  }

  /** Puts the player's own character in view, with the nearest enemy if the squares stay big enough to tap. */
  centre() {
    if (!this.map || !this.me) return;
    const { width, height } = this.svg.getBoundingClientRect();
    this.earlier = null;
    this.scale = FIRST_PIXELS_A_SQUARE / this.map.cell;
    const [x, y] = this.me.at;
    const [across, down] = [width / this.scale, clearOfTools(height) / this.scale];
    // No room is wasted beyond the edge of the map.
    this.corner = [
      Math.max(0, Math.min(x - across / 2, this.map.width - across)),
      Math.max(0, Math.min(y - down / 2, this.map.height - down)),
    ];
    const apart = (/** @type {MapToken} */ { at }) => Math.hypot(at[0] - x, at[1] - y);
    const foes = this.map.tokens.filter((token) => token.kind === "foe" && !isDown(token));
    const [nearest] = foes.sort((one, other) => apart(one) - apart(other));
    const farthest = ((width - 2 * EDGE) / LEAST_PIXELS_TO_SHOW_A_FOE) * this.map.cell;
    if (nearest && apart(nearest) <= farthest) this.reveal([this.me.at, nearest.at]);
    this.draw();
  }

  /**
   * Pans, and if need be zooms out, by as little as brings these points into view.
   * @param {Point[]} points
   */
  reveal(points) {
    const { width, height } = this.svg.getBoundingClientRect();
    if (!points.length || !this.scale || height < 3 * EDGE) return;
    const spans = [width, clearOfTools(height)].map((room, axis) => {
      const along = points.map((point) => point[axis] ?? 0);
      return { low: Math.min(...along), high: Math.max(...along), room, start: this.corner[axis] ?? 0 };
    });
    this.scale = Math.min(this.scale, ...spans.map(({ low, high, room }) => (room - 2 * EDGE) / (high - low)));
    const [x = 0, y = 0] = spans.map(({ low, high, room, start }) =>
      Math.min(Math.max(start, high - (room - EDGE) / this.scale), low - EDGE / this.scale),
    );
    this.corner = [x, y];
    this.draw();
  }

  /**
   * Brings these points into the little room that a card or a question leaves, until `goBack`.
   * @param {Point[]} points
   */
  revealForNow(points) {
    this.earlier ??= { corner: this.corner, scale: this.scale };
    this.reveal(points);
  }

  /** Undoes `revealForNow`, unless the player has moved the view since. */
  goBack() {
    if (!this.earlier) return;
    Object.assign(this, this.earlier, { earlier: null });
    if (this.me) this.reveal([this.me.at]);
    this.draw();
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The pixel that stays put. It is the middle unless given.
   */
  zoom(factor, about) {
    if (!this.map) return;
    const { width, height } = this.svg.getBoundingClientRect();
    const pixel = about ?? [width / 2, height / 2];
    const [x, y] = this.toMap(pixel);
    this.earlier = null;
    const perSquare = this.scale * factor * this.map.cell;
    this.scale = Math.min(Math.max(perSquare, LEAST_PIXELS_A_SQUARE), MOST_PIXELS_A_SQUARE) / this.map.cell;
    this.corner = [x - pixel[0] / this.scale, y - pixel[1] / this.scale];
    this.draw();
  }

  /** @param {Point} at */
  ping(at) {
    this.pinged = at;
    window.clearTimeout(this.pingTimer);
    this.pingTimer = window.setTimeout(() => {
      this.pinged = null;
      this.draw();
    }, PING_MS);
    this.draw();
  }

  /** @param {Point} pixel @returns {Point} */
  toMap([x, y]) {
    return [this.corner[0] + x / this.scale, this.corner[1] + y / this.scale];
  }

  /** @param {Point} point @returns {Point} */
  toPixel([x, y]) {
    return [(x - this.corner[0]) * this.scale, (y - this.corner[1]) * this.scale];
  }

  draw() {
    if (!this.scale) return;
    this.world.setAttribute("transform", `scale(${this.scale}) translate(${-this.corner[0]} ${-this.corner[1]})`);
    const tokens = [...(this.map?.tokens ?? [])].sort((one, other) => this.rank(one) - this.rank(other));
    this.tokens.replaceChildren(...tokens.map((token) => this.token(token)).reverse(), ...this.names(tokens));
    if (this.pinged) {
      const [cx, cy] = this.toPixel(this.pinged);
      this.tokens.append(shape("circle", { class: "ping", cx, cy, r: 22 }));
    }
  }

  /**
   * Who matters most to the player has the lowest rank, is drawn on top, and is named first.
   * @param {MapToken} token
   */
  rank(token) {
    return [token.number === this.target, token.kind === "me", token.acting, !isDown(token), true].indexOf(true);
  }

  /** @param {MapToken[]} tokens */
  names(tokens) {
    const discs = tokens.map((token) => {
      const [x, y] = this.toPixel(token.at);
      return { name: token.name, x, y, r: this.radius(token) };
    });
    const places = placeNames(discs, this.svg);
    return tokens.flatMap(({ name, harm }, index) => {
      const place = places[index];
      return place ? [shape("text", { class: `name ${harm}`, x: place.x, y: place.y }, name)] : [];
    });
  }

  /** @param {MapToken} token */
  token(token) {
    const [x, y] = this.toPixel(token.at);
    const r = this.radius(token);
    const down = isDown(token);
    const nose = `M${r + 7} 0L${r - 1} -6V6Z`;
    return shape(
      "g",
      { class: `token ${token.kind} ${token.harm}`, transform: `translate(${x} ${y})`, "aria-label": token.name },
      token.acting && shape("circle", { class: "acting", r: r + 5 }),
      token.number === this.target && shape("circle", { class: "aimed-at", r: r + 9 }),
      !down && shape("path", { d: nose, fill: token.colour, transform: `rotate(${token.facing})` }),
      shape("circle", { class: "base", r, stroke: token.colour }),
      down ? shape("path", { class: "cross", d: "M-5 -5L5 5M5 -5L-5 5" }) : emblem(token, 0.55 * r),
    );
  }

  /** @param {MapToken} token */
  radius(token) {
    return Math.max(LEAST_RADIUS, (token.size * this.scale) / 2);
  }

  /** @param {PointerEvent} event */
  touched(event) {
    const box = this.svg.getBoundingClientRect();
    /** @type {Point} */
    const at = [event.clientX - box.left, event.clientY - box.top];
    const before = this.fingers.get(event.pointerId);
    if (event.type === "pointerdown") {
      this.svg.setPointerCapture(event.pointerId);
      this.travelled = this.fingers.size ? Number.POSITIVE_INFINITY : 0;
      this.fingers.set(event.pointerId, at);
    } else if (before && event.type === "pointermove") {
      this.dragged(event.pointerId, before, at);
    } else if (before) {
      this.fingers.delete(event.pointerId);
      if (event.type === "pointerup" && this.travelled < TAP_SLACK && this.map) this.tap(at);
    }
  }

  /**
   * @param {number} finger
   * @param {Point} from
   * @param {Point} to
   */
  dragged(finger, from, to) {
    this.travelled = Math.max(this.travelled, apart(from, to));
    if (this.travelled < TAP_SLACK || !this.scale) return;
    const other = [...this.fingers].find(([id]) => id !== finger)?.[1];
    this.fingers.set(finger, to);
    if (other) return this.zoom(apart(to, other) / Math.max(1, apart(from, other)), other);
    this.earlier = null;
    this.corner = this.toMap([from[0] - to[0], from[1] - to[1]]);
    this.draw();
  }

  /** @param {Point} pixel */
  tap(pixel) {
    const away = (/** @type {MapToken} */ token) => apart(this.toPixel(token.at), pixel);
    // An enemy is easy to hit, but must not take a tap that is plainly in the next square.
    const slack = Math.min(THUMB, 0.6 * this.scale * (this.map?.cell ?? 1));
    const under = (this.map?.tokens ?? []).filter((token) => away(token) <= Math.max(slack, this.radius(token)));
    this.tapped(this.toMap(pixel), under.sort((one, other) => away(one) - away(other))[0]);
  }
}

/**
 * The height that the map's buttons leave free. The style sheet hides them on a low map.
 * @param {number} height
 */
function clearOfTools(height) {
  return height < LOWEST_WITH_TOOLS ? height : height - TOOLS;
}

/** @param {Point} one @param {Point} other */
function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** @param {Drawn} drawn */
function figure({ role, lines, filled }) {
  const d = lines.map((line) => `M${line.join("L")}`).join("");
  return shape("path", { d, class: `figure ${filled ? "filled" : ""}`, "data-role": role });
}

/**
 * The shape that tells a side from the others without colour.
 * @param {MapToken} token
 * @param {number} r
 */
function emblem({ emblem: kind, colour }, r) {
  const count = CORNERS[kind];
  if (!count) return shape("circle", { r: 0.8 * r, fill: colour });
  const points = Array.from({ length: count }, (_, index) => {
    const turn = (index * (kind === "star" ? 2 : 1) + (kind === "square" ? 0.5 : 0)) / count;
    return [r * Math.sin(2 * Math.PI * turn), -r * Math.cos(2 * Math.PI * turn)];
  });
  return shape("polygon", { points: points.join(" "), fill: colour });
}

/** @param {MapToken} token */
function isDown({ harm }) {
  return harm === "out" || harm === "dead";
}
