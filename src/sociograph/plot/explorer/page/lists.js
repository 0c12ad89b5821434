// The lists of nodes: the foci, the related nodes, the ranking and the results of a search; and the tooltip.

const MOST_MATCHES = 10;
const MOST_IN_TOOLTIP = 16;
const rowsShown = { related: MOST_LIT, ranking: 50 };

/** A button for a node. The page's handlers find the node by `data-node`. */
function nodeButton(node, ...more) {
  const mark = swatch(state.color.colors[node], data.sides?.square[node] ? "square" : "");
  const name = element("span", { className: "name" }, names[node]);
  const button = element("button", { type: "button", className: "node", title: names[node] }, mark, name, ...more);
  button.dataset.node = node;
  return button;
}

/** Replace the children of a list, and keep the keyboard's place in it. */
function refill(list, children) {
  const before = [...list.querySelectorAll("button")].indexOf(document.activeElement);
  list.replaceChildren(...children);
  const buttons = list.querySelectorAll("button");
  if (before >= 0) (buttons[Math.min(before, buttons.length - 1)] ?? byId("picture")).focus({ preventScroll: true });
}

/** The first rows of a table. `cells` gives what stands under a node's name, and its value. */
function fillTable(id, ranked, cells) {
  const rows = ranked.slice(0, rowsShown[id]).map((node, at) => {
    const button = nodeButton(node), [note, value] = cells(node);
    button.ariaPressed = state.foci.includes(node);
    const row = element("tr", {}, ...[[String(at + 1)], [button, note], [value]].map((parts) => element("td", {}, ...parts)));
    row.dataset.node = node;
    return row;
  });
  refill(byId(id).tBodies[0], rows);
  byId(`${id}-more`).hidden = rows.length === ranked.length;
}

/** A small number with four digits, so that a column lines up. */
function rounded(text) {
  return text?.includes(".") && Math.abs(text) < 1000 ? Number(text).toPrecision(4) : (text ?? "no value");
}

function showRanking() {
  byId("ranked-by").textContent = byId("ranked-by").title = state.rank.title;
  fillTable("ranking", rankedBy(state.rank).filter(isShown), (node) => ["", rounded(state.rank.texts[node])]);
}

function showRelated() {
  const { foci, related } = state, last = foci.at(-1);
  refill(byId("foci"), foci.map((node) => {
    const button = nodeButton(node);
    button.ariaLabel = `Remove ${names[node]} from the foci`;
    return element("li", {}, button);
  }));
  byId("hint").textContent = hint();
  byId("clear").hidden = byId("details").hidden = !foci.length;
  byId("follow").hidden = !foci.length || !edges.directed;
  byId("related").hidden = !related.length;
  if (foci.length) {
    byId("details").firstChild.textContent = `About ${names[last]}`;
    byId("details").lastChild.replaceChildren(valueList(last, Infinity));
  }
  fillTable("related", related, (node) => {
    const through = reachedThrough(node), score = state.activation.scores[node];
    const more = through.length > VIA_SHOWN ? ` (+${number(through.length - VIA_SHOWN)})` : "";
    const via = through.slice(0, VIA_SHOWN).map(({ neighbor }) => shortName(neighbor)).join(", ");
    return [element("p", { className: "via" }, `via ${via}${more}`), element("data", { value: score }, score.toPrecision(3))];
  });
}

function hint() {
  const parts = [];
  if (!state.foci.length) parts.push("Click one or several nodes. Activation spreads from them and lights up what is most related.");
  else if (state.related.length) parts.push(`${counted(state.related.length, "node")} reached. Click one to add it.`);
  else parts.push("No other visible node is reached from here.");
  if (edges.signs) parts.push("Activation runs over the positive ties only.");
  if (state.foci.length && state.hiddenTypes.size) parts.push("Hidden edge types carry none.");
  if (state.foci.length && state.hiddenGroups.size) parts.push("Hidden nodes pass it on, but are not listed.");
  return parts.join(" ");
}

/** A node's first attributes and scores. */
function valueList(node, most) {
  const pairs = fields.filter(({ texts }) => texts[node] !== null).map(({ title, texts }) => [title, texts[node]]);
  if (state.activation) pairs.unshift(["activation", String(Number(state.activation.scores[node].toPrecision(6)))]);
  if (pairs.length > most) pairs.splice(most - 1, Infinity, [`and ${pairs.length - most + 1} more`, "click the node, then About"]);
  return element("dl", {}, ...pairs.flatMap(([title, text]) => [element("dt", {}, title), element("dd", {}, text)]));
}

function showTooltip(node, camera) {
  const tooltip = byId("tooltip");
  tooltip.hidden = node === null || !camera.sees(camera.projection()(node));
  if (tooltip.hidden) return;
  tooltip.replaceChildren(element("b", {}, names[node]), valueList(node, MOST_IN_TOOLTIP));
  const [x, y] = camera.projection()(node), gap = radiiAt(camera.scale)(node) + 12;
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  tooltip.style.left = `${Math.max(x + gap + width < camera.width ? x + gap : x - gap - width, 0)}px`;
  tooltip.style.top = `${Math.max(Math.min(y + gap, camera.height - height - 4), 0)}px`;
}

const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** The nodes whose name holds a text: the same name first, then those that start with it. Case and accents
 * do not count. Attributes that are too varied to be classes, such as titles, are searched after the names. */
function search(text) {
  const wanted = folded(text.trim());
  if (!wanted) return [];
  search.names ??= names.map(folded);
  search.others ??= fields.filter((field) => !field.colors).map(({ texts }) => texts.map((value) => folded(value ?? "")));
  const tiers = [[], [], [], [], []];
  for (const node of rankedBy(state.rank)) {
    const name = search.names[node];
    const tests = [names[node] === text, name === wanted, name.startsWith(wanted), name.includes(wanted)];
    tiers[[...tests, search.others.some((texts) => texts[node].includes(wanted))].indexOf(true)]?.push(node);
  }
  return tiers.flat();
}

function showMatches() {
  const { matches } = state, count = matches.length;
  byId("found").hidden = !byId("search").value.trim();
  const first = count > MOST_MATCHES ? `; the first ${MOST_MATCHES}` : "";
  byId("found-count").textContent = count ? `${counted(count, "node")} found${first}` : "No node found";
  const hidden = (node) => (isShown(node) ? "" : element("span", { className: "count quiet" }, "hidden"));
  byId("matches").replaceChildren(...matches.slice(0, MOST_MATCHES).map((node) => element("li", {}, nodeButton(node, hidden(node)))));
}
