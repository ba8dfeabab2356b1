function (selector, limit, maxText) {
  const secret = (e) =>
    e.type === "password" ||
    /password/i.test(e.getAttribute("autocomplete") ?? "") ||
    (getComputedStyle(e).webkitTextSecurity ?? "none") !== "none";
  const cut = (text) => text.slice(0, maxText).toWellFormed();
  const page = {
    title: cut(document.title),
    url: cut(location.href),
    width: innerWidth,
    height: innerHeight,
    ratio: devicePixelRatio,
    pinched: visualViewport.scale !== 1,
    shown: document.visibilityState === "visible",
    nodes: [],
  };
  if (limit === 0) return page;

  let found;
  try {
    found = document.querySelectorAll(selector);
  } catch {
    return { ...page, refusal: "it is not a CSS selector" };
  }
  // Some frameworks copy a password into the value attribute, where selectors
  // could spell it out. A style sheet gives the selector without its escapes.
  if ([...document.querySelectorAll("input[value]")].some((e) => secret(e) && e.getAttribute("value"))) {
    const sheet = new CSSStyleSheet();
    sheet.insertRule("a {}");
    sheet.cssRules[0].selectorText = selector;
    const plain = sheet.cssRules[0].selectorText;
    if (/\[(\*?\|)?value[~|^$*]?=/i.test(plain)) {
      return { ...page, refusal: "it tests value attributes, and one of those holds a password" };
    }
  }

  const secrets = [...document.querySelectorAll("textarea")].filter(secret);
  page.total = found.length;
  page.nodes = Array.prototype.slice.call(found, 0, limit).map((e) => {
    const hidden = secret(e);
    const rendered = e.checkVisibility();
    const box = e.getBoundingClientRect();
    const attributes = [...e.attributes].filter((a) => !(hidden && a.name === "value")).slice(0, 32);
    // innerText of what is not rendered is its source text, a text area's included.
    const mute = hidden || (!rendered && secrets.some((s) => e.contains(s)));
    return {
      tag: cut(String(e.localName)),
      text: mute ? "" : cut((e.innerText ?? e.textContent).trim()),
      value: !hidden && typeof e.value === "string" ? cut(e.value) : "",
      checked: e.checked === true,
      protected: hidden,
      attributes: Object.fromEntries(attributes.map((a) => [cut(a.name), cut(a.value)])),
      rect: rendered ? [box.left, box.top, box.right, box.bottom] : null,
    };
  });
  return page;
}
