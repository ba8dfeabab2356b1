// Goes before the JSX of a page.

import { createElement, useState } from "react";
import { createRoot } from "react-dom/client";

// element also takes class and style as HTML writes them, so that the shared page is valid JSX.
function element(type, props, ...children) {
  const { class: className, ...rest } = props ?? {};
  if (className) rest.className = className;
  if (typeof rest.style === "string") {
    const rules = rest.style.split(";").filter((rule) => rule.trim()).map((rule) => rule.split(":"));
    rest.style = Object.fromEntries(rules.map(([name, value]) => [name.trim().replace(/-(.)/g, (_, c) => c.toUpperCase()), value.trim()]));
  }
  return createElement(type, rest, ...children);
}

// Held keeps the state of a component that keeps none. prop starts it, and read takes the next from onChange's argument.
function Held({ as, prop, read, ...props }) {
  const [state, setState] = useState(props[prop]);
  return createElement(as, { ...props, [prop]: state, onChange: (change) => setState(read(change)) });
}
const targetValue = (event) => event.target.value;
const targetState = (event) => event.target.checked;

// show gives React an element of its own, as it would clear the link to the bundle's styles out of #app.
function show(tree) {
  createRoot(document.getElementById("app").appendChild(document.createElement("div"))).render(tree);
}
