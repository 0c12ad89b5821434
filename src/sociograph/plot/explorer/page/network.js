// The data that Python wrote, and what the reader has chosen. Nodes and edges are positions in arrays.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { names, fields, edges } = data;
const nodes = names.map((_, node) => node);

const state = {
  color: fields[data.color],
  size: fields[data.size], // or null, for one size
  rank: fields[data.size],
  grouping: fields[data.color].groups ? fields[data.color] : fields[data.communities],
  hiddenGroups: new Set(),
  hiddenTypes: new Set(),
  hiddenSigns: new Set(),
  direction: "out",
  foci: [],
  activation: null,
  related: [], // the visible nodes that the foci reach, most activated first
  matches: [],
};

const strengthOf = (edge) => edges.strength?.[edge] ?? 1;
const signOf = (edge) => (strengthOf(edge) < 0 ? 1 : 0);
const isShown = (node) => !state.hiddenGroups.has(state.grouping.group[node]);
const isOpen = (edge) => !state.hiddenTypes.has(edges.type?.[edge]);
const isEdgeShown = (edge) =>
  isOpen(edge) && !state.hiddenSigns.has(signOf(edge)) && isShown(edges.source[edge]) && isShown(edges.target[edge]);

/** The edges at each node, in either direction. */
const edgesAt = nodes.map(() => []);
edges.source.forEach((source, edge) => {
  edgesAt[source].push(edge);
  if (edges.target[edge] !== source) edgesAt[edges.target[edge]].push(edge);
});
const otherEnd = (edge, node) => edges.source[edge] + edges.target[edge] - node;

/** All nodes, highest first by a field; those without a value come last. */
function rankedBy(field) {
  field.order ??= [...new Set([...field.ranked, ...nodes])];
  return field.order;
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const number = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A name on one short line. */
function shortName(node) {
  const letters = [...names[node].replace(/\s+/g, " ")];
  return letters.length > 32 ? `${letters.slice(0, 31).join("")}\u2026` : letters.join("");
}

/** An element. Strings among its children become text, never markup: all of the data is shown this way. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
