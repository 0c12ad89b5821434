// The selects, the key and the checkboxes.

function swatch(color, kind = "") {
  return element("span", { className: `swatch ${kind}`, style: `background:${color}` });
}

/** Offer the fields that pass a test. `changed` gets the one chosen, or null for the `extra` choice. */
function offerFields(id, usable, chosen, changed, extra) {
  const options = fields.flatMap((field, at) => (usable(field) ? [new Option(field.title, at, false, field === chosen)] : []));
  byId(id).replaceChildren(...options, ...(extra ? [new Option(extra, "")] : []));
  byId(id).onchange = ({ target }) => changed(fields[target.value] ?? null);
}

/** A checkbox for each item; `hidden` holds the positions of those that are off. */
function offerFilter(id, title, items, hidden, changed) {
  const boxes = items.map((_, at) => element("input", { type: "checkbox", checked: !hidden.has(at), onchange: read }));
  function read() {
    boxes.forEach((box, at) => (box.checked ? hidden.delete(at) : hidden.add(at)));
    changed();
  }
  function setAll(checked) {
    for (const box of boxes) box.checked = checked;
    read();
  }
  const rows = items.map(({ name, mark, count }, at) => {
    const text = element("span", { className: "name", title: name }, name);
    const size = element("span", { className: "count quiet" }, number(count));
    return element("li", {}, element("label", { className: "node" }, boxes[at], mark, text, size));
  });
  const button = (text, checked) => element("button", { type: "button", className: "link", onclick: () => setAll(checked) }, text);
  const legend = element("legend", { className: "name", title }, title);
  const fieldset = element("fieldset", {}, legend, button("None", false), button("All", true), element("ul", {}, ...rows));
  byId(id).replaceChildren(...(items.length ? [fieldset] : []));
}

function tally(codes, length) {
  const counts = Array(length).fill(0);
  for (const code of codes) counts[code]++;
  return counts;
}

function offerGroups(changed) {
  const { title, groups, group } = state.grouping, counts = tally(group, groups.length);
  const leaders = [], spoken = (name) => (isNaN(name) ? name : `node ${name}`);
  for (const node of rankedBy(fields[data.size])) leaders[group[node]] ??= node;
  const items = groups.map(({ name, color, cluster }, at) => ({
    name: cluster ? `${name} \u00b7 ${spoken(names[leaders[at]])}` : name,
    mark: state.grouping === state.color ? swatch(color) : "",
    count: counts[at],
  }));
  offerFilter("groups", title, items, state.hiddenGroups, changed);
}

function offerEdgeFilters(changed) {
  if (edges.types) {
    const counts = tally(edges.type, edges.types.length);
    const items = edges.types.map(({ name, color }, at) => ({ name, mark: swatch(color, "line"), count: counts[at] }));
    offerFilter("types", "edge type", items, state.hiddenTypes, changed);
  }
  if (edges.signs) {
    const counts = tally(edges.source.map((_, edge) => signOf(edge)), 2);
    const marks = edges.types ? [INK, `linear-gradient(90deg, ${INK} 38%, #fff 0 62%, ${INK} 0)`] : edges.signs;
    const items = ["positive", "negative"].map((name, at) => ({ name, mark: swatch(marks[at], "line"), count: counts[at] }));
    offerFilter("signs", "sign", items, state.hiddenSigns, changed);
  }
}

function showKey() {
  const { scale } = state.color;
  byId("scale").hidden = !scale;
  if (scale) {
    const ramp = element("div", { className: "ramp", style: `background:linear-gradient(90deg,${scale.colors})` });
    const texts = [scale.ends[0], scale.logarithmic ? "log scale" : "", scale.ends[1]];
    byId("scale").replaceChildren(ramp, element("p", { className: "heading quiet" }, ...texts.map((text) => element("span", {}, text))));
  }
  if (data.sides) {
    const entry = (name, at) => [element("span", { className: `swatch ${at ? "square" : ""}` }), element("span", { className: "name" }, name)];
    byId("shapes").replaceChildren(...data.sides.names.flatMap(entry));
    byId("shapes").hidden = false;
  }
}
