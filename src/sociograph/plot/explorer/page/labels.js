// Names beside the nodes. Each takes the first free side of its node, or is left out, so none overlap.

const LABEL_HEIGHT = 14;
const MOST_TRIED = 600;
const ruler = document.createElement("canvas").getContext("2d");
const labelWidths = new Map();

function labelWidth(node, strong) {
  const key = strong ? -1 - node : node;
  if (!labelWidths.has(key)) {
    ruler.font = `${strong ? 700 : 400} 12px ${getComputedStyle(document.body).fontFamily}`;
    labelWidths.set(key, ruler.measureText(shortName(node)).width);
  }
  return labelWidths.get(key);
}

/** Whether two boxes `[left, top, width, height]` have some room between them. */
function areApart([x, y, w, h], [u, v, p, q]) {
  return x >= u + p + 5 || u >= x + w + 5 || y >= v + q + 1 || v >= y + h + 1;
}

function distanceToBox([x, y], [left, top, width, height]) {
  return Math.hypot(x - clamp(x, left, left + width), y - clamp(y, top, top + height));
}

/** The boxes in which a text could stand around a point, best first. */
function boxesAround([x, y], gap, w, h) {
  const slant = 0.75 * gap;
  const beside = [[gap, -h / 2], [-gap - w, -h / 2], [-w / 2, -gap - h], [-w / 2, gap]];
  const corners = [[slant, -slant - h], [slant, slant], [-slant - w, -slant - h], [-slant - w, slant]];
  return [...beside, ...corners].map(([right, down]) => [x + right, y + down, w, h]);
}

/** Label the `wanted` nodes in their order, up to `most` of them. */
function placeLabels(camera, wanted, most) {
  const place = camera.projection(), radius = radiiAt(camera.scale);
  const inView = [...new Set(wanted)].filter((node) => isShown(node) && camera.sees(place(node)));
  const taken = [byId("zoom"), byId("status")].map((part) => [part.offsetLeft, part.offsetTop, part.offsetWidth, part.offsetHeight]);
  const isFree = (box) =>
    camera.sees(box) && camera.sees([box[0] + box[2], box[1] + box[3]]) && taken.every((other) => areApart(box, other));
  const rivals = inView.slice(0, most); // a name that touches one of these would be read as its name
  const made = [];
  for (const node of inView.slice(0, MOST_TRIED)) {
    if (made.length >= most) break;
    const strong = state.foci.includes(node) || state.matches.includes(node);
    const [x, y] = place(node), width = labelWidth(node, strong);
    const free = boxesAround([x, y], radius(node) + (strong ? 5 : 2), width, LABEL_HEIGHT).filter(isFree);
    const isClear = (box) => rivals.every((other) => other === node || distanceToBox(place(other), box) > radius(other) + 2);
    const across = [[x - width / 2, y - LABEL_HEIGHT / 2, width, LABEL_HEIGHT]].filter((box) => radius(node) > 9 && isFree(box));
    const box = free.find(isClear) ?? across[0] ?? (strong || made.length < 8 ? free[0] : null);
    if (!box) continue;
    taken.push(box);
    rivals.push(node);
    made.push(element("span", { className: strong ? "strong" : "", style: `left:${box[0]}px;top:${box[1]}px` }, shortName(node)));
  }
  byId("labels").replaceChildren(...made);
}
