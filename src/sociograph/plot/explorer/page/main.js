// What each click, key and move of the pointer does.

await Bokeh.embed.embed_item(JSON.parse(byId("plot").textContent), "picture");
const picture = new Picture(Bokeh.documents[0]);
const { camera } = picture;

function showLists() {
  showRelated();
  showRanking();
}

function redraw() {
  activate();
  showLists();
  picture.draw();
}

function setFoci(foci) {
  state.foci = foci;
  rowsShown.related = MOST_LIT;
  activate();
  showLists();
  picture.light();
  point(null);
}

function toggleFocus(node) {
  setFoci(state.foci.includes(node) ? state.foci.filter((focus) => focus !== node) : [...state.foci, node]);
}

function point(node) {
  if (node === picture.pointed) return;
  picture.point(node);
  showTooltip(picture.pointed, camera);
  document.querySelectorAll("tr.pointed").forEach((row) => row.classList.remove("pointed"));
  document.querySelectorAll(`tr[data-node="${node}"]`).forEach((row) => row.classList.add("pointed"));
}

function find(text) {
  byId("search").value = text;
  state.matches = search(text);
  showMatches();
  picture.light();
}

/** Make a node that was found a focus, show its group if that is hidden, and go to it. */
function goTo(node) {
  if (state.hiddenGroups.delete(state.grouping.group[node])) offerGroups(redraw);
  byId(matchMedia("(pointer: coarse)").matches ? "picture" : "search").focus(); // a touch keyboard would stay open
  find("");
  setFoci([...new Set([...state.foci, node])]);
  camera.fit([node, ...state.related.slice(0, MOST_LIT)], Math.max(1.5, nodes.length ** 0.5 / 10));
  picture.draw();
}

function connectPicture() {
  const frame = byId("picture");
  const under = (event) => {
    const { left, top } = frame.getBoundingClientRect();
    return picture.nodeAt(event.clientX - left, event.clientY - top, event.pointerType === "touch" ? 16 : 5);
  };
  const listen = (type, handle) => frame.addEventListener(type, handle, { capture: true });
  let pressed = null; // until the pointer is dragged, or a second finger joins it
  listen("pointerdown", (event) => (pressed = event.isPrimary && event.button === 0 ? event : null));
  listen("pointermove", (event) => {
    if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > 6) pressed = null;
    point(event.buttons ? null : under(event));
    frame.classList.toggle("pointing", picture.pointed !== null);
  });
  listen("pointerup", (event) => {
    const node = pressed && under(event);
    if (node !== null) toggleFocus(node);
    pressed = null;
    frame.focus({ preventScroll: true, focusVisible: false });
  });
  frame.addEventListener("pointerleave", () => point(null));
  listen("wheel", (event) => {
    point(null);
    // In a notebook, the wheel scrolls past the page until the page is clicked.
    if (window !== window.top && !document.hasFocus() && !event.ctrlKey) event.stopPropagation();
  });
  const keys = {
    ArrowLeft: () => camera.pan(-80, 0),
    ArrowRight: () => camera.pan(80, 0),
    ArrowUp: () => camera.pan(0, 80),
    ArrowDown: () => camera.pan(0, -80),
    "+": (byId("zoom-in").onclick = () => camera.zoom(1.6)),
    "=": byId("zoom-in").onclick,
    "-": (byId("zoom-out").onclick = () => camera.zoom(1 / 1.6)),
    0: (byId("fit").onclick = () => picture.fit()),
    Escape: (byId("clear").onclick = () => setFoci([])),
  };
  listen("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    point(null);
    keys[event.key]();
  });
  new ResizeObserver(() => picture.resize()).observe(frame);
}

function connectLists() {
  const nodeOf = ({ target }) => {
    const node = target.closest("[data-node]")?.dataset.node;
    return node === undefined ? null : Number(node);
  };
  for (const id of ["foci", "related", "ranking", "matches"]) {
    const list = byId(id);
    list.onpointermove = (event) => event.pointerType === "touch" || point(nodeOf(event));
    list.onkeyup = (event) => point(nodeOf(event));
    list.onpointerleave = () => point(null);
    list.addEventListener("focusout", () => point(null));
    list.onclick = (event) => {
      const node = nodeOf(event);
      if (node === null) return;
      if (id === "matches") return goTo(node);
      toggleFocus(node);
      if (state.foci.includes(node) && !camera.sees(camera.projection()(node), -20)) camera.look([data.x[node], data.y[node]]);
    };
  }
  for (const id of ["related", "ranking"]) {
    byId(`${id}-more`).onclick = () => {
      rowsShown[id] *= 3;
      showLists();
    };
  }
  byId("search").oninput = ({ target }) => find(target.value);
  byId("search").onfocus = showMatches;
  document.addEventListener("pointerdown", ({ target }) => (byId("found").hidden ||= !target.closest("#finder")));
  byId("finder").onkeydown = (event) => {
    const stops = [byId("search"), ...byId("matches").querySelectorAll("button")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) stops[stops.indexOf(event.target) + move]?.focus();
    else if (event.key === "Escape") byId("search").focus(), find("");
    else if (event.key === "Enter" && event.target === stops[0] && state.matches.length && !event.isComposing) goTo(state.matches[0]);
    else return;
    event.preventDefault();
  };
}

function connectControls() {
  offerFields("color", (field) => field.colors, state.color, (field) => {
    state.color = field;
    if (field.groups && field !== state.grouping) Object.assign(state, { grouping: field, hiddenGroups: new Set() });
    showKey();
    offerGroups(redraw);
    redraw();
  });
  offerFields("size", (field) => field.radii, state.size, (field) => {
    Object.assign(state, { size: field, rank: field ?? state.rank });
    byId("rank").value = fields.indexOf(state.rank);
    redraw();
  }, "all the same");
  offerFields("rank", (field) => field.ranked, state.rank, (field) => {
    state.rank = field;
    showRanking();
  });
  byId("direction").onchange = ({ target }) => {
    state.direction = target.value;
    setFoci(state.foci);
  };
  showKey();
  offerGroups(redraw);
  offerEdgeFilters(redraw);
}

byId("summary").textContent = data.summary;
byId("notes").textContent = data.notes.join(" ");
byId("notes").hidden = !data.notes.length;
connectControls();
connectLists();
connectPicture();
camera.measure();
picture.fit();
redraw();

/** For scripts that drive the page: where in the window the node of a name is. */
window.locateNode = (name) => {
  const { left, top } = byId("picture").getBoundingClientRect(), [x, y] = camera.projection()(names.indexOf(name));
  return [left + x, top + y];
};
