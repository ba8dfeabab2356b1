// Writes where things are drawn into the body's data-places, which Chromium prints with the DOM.

const drawn = document.currentScript.dataset.drawn;

// descendants includes those in shadow trees. It avoids childNodes, which some components replace.
function* descendants(root) {
  const walker = document.createTreeWalker(root);
  for (let node; (node = walker.nextNode()); ) {
    yield node;
    if (node.shadowRoot) yield* descendants(node.shadowRoot);
  }
}

function box(thing) {
  const r = thing?.getBoundingClientRect();
  return r ? [r.left, r.top, r.right, r.bottom].map(Math.round) : [0, 0, 0, 0];
}

// written returns the label element that shows name, or else the text itself.
function written(name, within) {
  for (const node of descendants(within)) {
    if (node.nodeType !== Node.TEXT_NODE || node.data.trim() !== name) continue;
    const text = document.createRange();
    text.selectNode(node);
    const hidden = node.parentElement && getComputedStyle(node.parentElement).visibility === "hidden";
    if (text.getBoundingClientRect().width > 0 && !hidden) return node.parentElement?.closest("label") ?? text;
  }
}

// place finds a control by its id, and anything else by its name.
function place({ id, name }) {
  if (!id) return { bounds: box(written(name, document.body)) };
  const part = document.getElementById(id + "-part");
  const first = (selector) => selector && [...descendants(part)].find((node) => node.matches?.(selector));
  return { bounds: box(first(drawn) || first("input, textarea, select, button")), label: box(written(name, part)) };
}

function measure(wanted) {
  // Components render after the load. The clock is virtual, so the wait costs nothing.
  addEventListener("load", () => setTimeout(() => (document.body.dataset.places = JSON.stringify(wanted.map(place))), 4000));
}
