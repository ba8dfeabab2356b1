// Tells the server what was really pressed, and what the fields really hold.
let queue = Promise.resolve();

addEventListener("pointerdown", ({ target }) => {
  const control = target.closest("label")?.control ?? target.closest("[name]");
  const body = new FormData();
  const valued = control?.matches("button, [type=radio]");
  body.set("name", control ? control.getAttribute("name") + (valued ? "=" + control.value : "") : target.tagName);
  navigator.sendBeacon("/press", body);
}, true);

addEventListener("input", () => {
  const body = new FormData(document.forms[0]);
  queue = queue.then(() => fetch("/fields", { method: "POST", body }));
});
