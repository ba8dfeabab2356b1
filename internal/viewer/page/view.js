import RFB from "../novnc/core/rfb.js";

const [state, button, screen, cursor] = ["state", "switch", "screen", "cursor"].map((id) => document.getElementById(id));
const mode = document.body.classList;
let vnc = null;
let connected = false;
let cursorAt = null;

function connect() {
  const handsOn = mode.contains("hands-on");
  const address = new URL(handsOn ? "work" : "watch", location.href.replace(/^http/, "ws"));
  let reason = "The desktop or its viewer has ended";
  button.disabled = true;
  vnc = new RFB(screen, address.href);
  vnc.viewOnly = !handsOn;
  vnc.scaleViewport = true;
  vnc.addEventListener("connect", () => {
    connected = true;
    show(handsOn ? "You have taken over; the agent waits" : "Watching", handsOn ? "Hand back" : "Take over");
    new ResizeObserver(placeCursor).observe(screen.querySelector("canvas"));
    vnc.focus();
  });
  vnc.addEventListener("securityfailure", (event) => (reason = event.detail.reason));
  vnc.addEventListener("disconnect", () => {
    connected = false;
    if (handsOn !== mode.contains("hands-on")) {
      connect();
      return;
    }
    mode.remove("hands-on");
    show(reason, "Connect");
    placeCursor();
  });
}

function show(text, action) {
  state.textContent = state.title = text;
  button.textContent = action;
  button.disabled = false;
}

function placeCursor() {
  const box = screen.querySelector("canvas")?.getBoundingClientRect();
  if (cursor.classList.toggle("known", Boolean(box && cursorAt))) {
    cursor.style.left = `${box.left + cursorAt[0] * box.width}px`;
    cursor.style.top = `${box.top + cursorAt[1] * box.height}px`;
  }
}

button.addEventListener("click", () => {
  if (!connected) {
    connect();
    return;
  }
  button.disabled = true;
  mode.toggle("hands-on");
  vnc.disconnect();
});
new EventSource("cursor").addEventListener("message", (event) => {
  cursorAt = JSON.parse(event.data);
  placeCursor();
});
addEventListener("resize", placeCursor);
connect();
