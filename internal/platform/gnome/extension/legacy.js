// The head of the extension up to GNOME 44. service.js follows it.
const {Clutter, Gio, GLib, Meta, St} = imports.gi;
const {boxpointer: BoxPointer, main: Main} = imports.ui;
const Keyboard = imports.ui.status.keyboard;
const KeyboardManager = imports.misc.keyboardManager;

function init() {
    return {enable: start, disable: stop};
}

