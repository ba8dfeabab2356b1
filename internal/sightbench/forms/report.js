// Tells the server what the controls hold and which were pressed. It follows measure.js.

let pressed = [];
addEventListener("pointerdown", (event) => {
  const part = event.composedPath().find((node) => node.id?.endsWith?.("-part"));
  if (part) pressed.push(part.id.replace("-part", ""));
}, true);

// A slot has no box of its own.
const visible = (element) =>
  element?.localName === "slot" ? visible(element.parentElement) : element?.checkVisibility({ opacityProperty: true, visibilityProperty: true });

// shown lists the texts under root that are drawn, with their boxes.
function shown(root) {
  const texts = [];
  for (const node of descendants(root)) {
    if (node.matches?.("input, select") && node.offsetWidth > 1) texts.push({ text: node.value, at: box(node) });
    if (node.nodeType !== Node.TEXT_NODE || !visible(node.parentElement ?? node.parentNode.host)) continue;
    const range = document.createRange();
    range.selectNode(node);
    texts.push({ text: node.data.trim(), at: box(range) });
  }
  return texts.filter(({ at: [left, top, right] }) => right > left && right > 0 && top >= 0);
}

function choice(control, part, page) {
  const [left, top, right, bottom] = place(control).bounds;
  const offered = ({ text }) => control.options.includes(text);
  const inBox = ({ at: [l, t, r, b] }) => l < right && r > left && t + b > 2 * top && t + b < 2 * bottom;
  // A closed list shows one option, and another may have a namesake on the page.
  const listed = new Set(page.filter(offered).map(({ text }) => text)).size > 2;
  return { value: shown(part).filter(offered).find(inBox)?.text ?? "", open: listed || !!part.querySelector("select:open") };
}

function state(control, page) {
  const part = document.getElementById(control.id + "-part");
  const nodes = [...descendants(part)];
  if (control.options) return choice(control, part, page);
  if (control.role === "textbox") return { value: nodes.find((node) => node.matches?.("input, textarea")).value };
  if (control.role === "slider") {
    const knob = nodes.find((node) => node.matches?.("[aria-valuenow], [type=range]"));
    return { value: knob.type === "range" ? knob.value : knob.ariaValueNow };
  }
  const told = nodes.find((node) => node.matches?.("[aria-checked], [type=checkbox], [type=radio], md-radio"));
  return { on: told?.hasAttribute("aria-checked") ? told.ariaChecked === "true" : !!told?.checked };
}

async function report(wanted) {
  for (;;) {
    await fetch("/asked"); // answers once a report is wanted
    let news;
    try {
      const page = shown(document.body);
      news = { controls: Object.fromEntries(wanted.filter(({ id }) => id).map((c) => [c.id, state(c, page)])), pressed };
    } catch (error) {
      news = { fault: String(error) }; // as while the components render
    }
    const answer = await fetch("/report", { method: "POST", body: JSON.stringify(news) });
    if (answer.status === 205) return location.reload();
  }
}
