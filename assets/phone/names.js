// Finds each name on the map a place of its own, clear of the tokens and of the other names.

const HEIGHT = 15;
const GAP = 4;
const OUTLINE = 2;

/** The ways in which a name can stand off from its token, the best first. @type {Point[]} */
const WAYS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

/** @typedef {{x: number, y: number, width: number, height: number}} Box Its middle and its size, in pixels. */
/** @typedef {{name: string, x: number, y: number, r: number}} Disc A token, in pixels. */

const ruler = document.createElement("canvas").getContext("2d");

/**
 * The middle of each token's name. It is null where the token is out of view, or there is no room beside it.
 * @param {Disc[]} discs Those who come first have the first choice.
 * @param {Element} svg
 * @returns {(Box | null)[]}
 */
export function placeNames(discs, svg) {
  const { width, height } = svg.getBoundingClientRect();
  const style = getComputedStyle(svg);
  if (ruler) ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const view = { x: width / 2, y: height / 2, width, height };
  const taken = discs.map(boxOf).filter((box) => overlap(box, view));
  return discs.map((disc) => {
    if (!overlap(boxOf(disc), view)) return null;
    const free = placesBeside(disc).filter((box) => !taken.some((other) => overlap(box, other)));
    const place = free.find((box) => holds(view, box)) ?? free[0] ?? null;
    if (place) taken.push(place);
    return place;
  });
}

/** @param {Disc} disc @returns {Box[]} */
function placesBeside({ name, x, y, r }) {
  const width = (ruler?.measureText(name).width ?? 0) + 2 * OUTLINE;
  // A name that stands aslant still begins at its token, so that it is not taken for a neighbour's.
  return WAYS.map(([across, down]) => ({
    x: x + across * (down ? Math.max(0, width / 2 - r) : r + GAP + width / 2),
    y: y + down * (r + GAP + HEIGHT / 2),
    width,
    height: HEIGHT,
  }));
}

/** @param {Disc} disc @returns {Box} */
function boxOf({ x, y, r }) {
  return { x, y, width: 2 * r, height: 2 * r };
}

/** @param {Box} one @param {Box} other */
function overlap(one, other) {
  const [across, down] = gaps(one, other);
  return across < one.width + other.width && down < one.height + other.height;
}

/** @param {Box} outer @param {Box} inner */
function holds(outer, inner) {
  const [across, down] = gaps(outer, inner);
  return across <= outer.width - inner.width && down <= outer.height - inner.height;
}

/** Twice the distance between two middles, each way. @param {Box} one @param {Box} other @returns {Point} */
function gaps(one, other) {
  return [2 * Math.abs(one.x - other.x), 2 * Math.abs(one.y - other.y)];
}
