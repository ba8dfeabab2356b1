// Answers saccade's requests; remote.Request describes them.

const VERSION = 1;
const INTERFACE = `<node><interface name="org.gnome.Shell.Extensions.Saccade"><method name="Ask">
    <arg type="s" direction="in"/><arg type="s" direction="out"/></method></interface></node>`;
const OWN_PID = new Gio.Credentials().get_unix_pid();
const OUTLINE_WIDTH = 3;
// How long a painted frame takes to reach a screen cast, and how long painting may take.
const CAST_MS = 50, PAINT_MS = 2000;

let exported = null;
let outlines = [];

function start() {
    exported = Gio.DBusExportedObject.wrapJSObject(INTERFACE, {
        async AskAsync([request], invocation) {
            let reply;
            try {
                reply = {result: await answer(JSON.parse(request))};
            } catch (e) {
                reply = {error: e.refusal ?? {code: 'unavailable', message: `the extension failed: ${e}`, hint: 'report this as a bug'}};
            }
            invocation.return_value(new GLib.Variant('(s)', [JSON.stringify(reply)]));
        },
    });
    exported.export(Gio.DBus.session, '/org/gnome/Shell/Extensions/Saccade');
}

function stop() {
    exported.unexport();
    exported = null;
    outlines.splice(0).forEach(o => o.destroy());
}

function refuse(code, message, hint) {
    throw Object.assign(new Error(message), {refusal: {code, message, hint}});
}

function answer(request) {
    if (request.version !== VERSION)
        refuse('unavailable', 'the GNOME Shell extension is that of another saccade', 'run: saccade integrate; then log out and in again');
    switch (request.do) {
    case 'windows':
        return [...shellParts(), ...windows().reverse().map(describe)];
    case 'cursor':
        return global.get_pointer().slice(0, 2);
    case 'layout':
        return layout();
    case 'keys':
        return keyState();
    case 'outline':
        return outline(request.boxes ?? []);
    default:
        return change(request);
    }
}

function layout() {
    const manager = global.workspace_manager;
    return {
        workspaces: Array.from({length: manager.n_workspaces}, (_, i) => ({name: `${i + 1}`, visible: i === manager.get_active_workspace_index()})),
        keyboard: Keyboard.getInputSourceManager().currentSource?.displayName,
    };
}

function keyState() {
    const modifiers = global.get_pointer()[2];
    return {
        layout: KeyboardManager.getKeyboardManager()._current?.groupIndex ?? -1,
        capsLock: (modifiers & Clutter.ModifierType.LOCK_MASK) !== 0,
        numLock: (modifiers & Clutter.ModifierType.MOD2_MASK) !== 0,
    };
}

// From the bottom up.
function windows() {
    return global.get_window_actors().filter(a => !a.is_destroyed()).map(a => a.meta_window)
        .filter(w => w && w.get_frame_rect().width > 0 && w.window_type !== Meta.WindowType.DND)
        .filter(w => !(w.is_override_redirect() && w.get_pid() === OWN_PID)); // GNOME 43 keeps one off the screen
}

function kindOf(w) {
    const T = Meta.WindowType;
    switch (w.window_type) {
    case T.DIALOG: case T.MODAL_DIALOG:
        return 'dialog';
    case T.MENU: case T.DROPDOWN_MENU: case T.POPUP_MENU: case T.COMBO: case T.OVERRIDE_OTHER:
        return 'popup';
    case T.TOOLTIP:
        return 'tooltip';
    case T.DESKTOP: case T.DOCK: case T.NOTIFICATION:
        return 'panel';
    default:
        return w.get_transient_for() ? 'dialog' : 'window';
    }
}

function edges(r) {
    return [r.x, r.y, r.x + r.width, r.y + r.height];
}

// The frame less a title bar that Mutter draws; the client less its shadows.
function contentOf(w) {
    const frame = w.get_frame_rect();
    return frame.intersect(w.frame_rect_to_client_rect(frame))[1];
}

function focusedWindow() {
    let w = Main.modalCount > 0 ? null : global.display.focus_window;
    while (w && kindOf(w) === 'popup')
        w = w.get_transient_for();
    return w;
}

// Mutter takes itself for the process of those that it has connected, such as Files and the portal.
function processOf(w) {
    return w.get_pid() === OWN_PID ? 0 : Math.max(w.get_pid(), 0);
}

function describe(w) {
    const parent = w.get_transient_for();
    return {
        handle: `${w.get_id()}`, parent: `${parent?.get_id() ?? ''}`, kind: kindOf(w),
        title: w.get_title() ?? '', app: w.get_wm_class() ?? parent?.get_wm_class() ?? '', pid: processOf(w),
        bbox: edges(contentOf(w)), frame: edges(w.get_frame_rect()),
        focused: w === focusedWindow(), modal: w.window_type === Meta.WindowType.MODAL_DIALOG,
        hidden: !w.showing_on_its_workspace() || !w.located_on_workspace(global.workspace_manager.get_active_workspace()),
    };
}

// What the Shell itself draws in front of the windows, topmost first.
function shellParts() {
    const parts = [];
    const add = (actor, title, kind, takesKeys) => {
        if (!actor?.mapped)
            return;
        const [x, y] = actor.get_transformed_position(), [width, height] = actor.get_transformed_size();
        const bbox = edges({x, y, width, height}).map(v => Math.round(v) || 0);
        const focused = takesKeys && !parts.some(p => p.focused);
        parts.push({handle: `shell ${parts.length} ${title}`, title, kind, app: 'gnome-shell', bbox, frame: bbox, focused});
    };
    for (const actor of Main.uiGroup.get_children().filter(a => a instanceof BoxPointer.BoxPointer).reverse())
        add(actor, 'Menu', 'popup', false);
    for (const actor of Main.layoutManager.modalDialogGroup.get_children().reverse())
        add(actor, 'System dialog', 'panel', true);
    add(Main.messageTray._banner, 'Notification', 'panel', false);
    add(Main.layoutManager.overviewGroup, 'Overview', 'panel', true);
    return parts;
}

function unmaximize(w) {
    if (w.is_fullscreen())
        w.unmake_fullscreen();
    if (w.maximized_horizontally || w.maximized_vertically)
        w.unmaximize(Meta.MaximizeFlags.BOTH);
}

function workspaceNamed(name) {
    const count = global.workspace_manager.n_workspaces;
    for (let i = 0; i < count; i++) {
        if (name === `${i + 1}` || name === Meta.prefs_get_workspace_name(i))
            return i;
    }
    return refuse('not_found', `there is no workspace ${JSON.stringify(name)}`, `give a number from 1 to ${count}`);
}

function change(request) {
    const w = windows().find(each => `${each.get_id()}` === request.window);
    if (!w && request.window?.startsWith('shell'))
        refuse('unavailable', 'that is a part of GNOME Shell', 'press Escape to leave it');
    if (!w)
        refuse('stale', 'the window has closed', 'list the windows again');
    const now = global.display.get_current_time_roundtrip();
    const frame = w.get_frame_rect(), area = w.get_work_area_current_monitor();
    const place = (x, y, width, height) => {
        unmaximize(w);
        w.move_resize_frame(true, x, y, width, height);
    };
    switch (request.do) {
    case 'focus':
        return Main.activateWindow(w, now);
    case 'minimize':
        return w.minimize();
    case 'maximize':
        w.unminimize();
        w.unmake_fullscreen();
        return w.maximize(Meta.MaximizeFlags.BOTH);
    case 'fullscreen':
        w.unminimize();
        return w.make_fullscreen();
    case 'restore':
        w.unminimize();
        return unmaximize(w);
    case 'float':
        return unmaximize(w);
    case 'close':
        return w.delete(now);
    case 'kill':
        return processOf(w) ? w.kill() : refuse('unavailable', 'the window has no process of its own', 'close the window instead');
    case 'move':
        return place(request.x, request.y, frame.width, frame.height);
    case 'resize':
        return place(frame.x, frame.y, request.width, request.height);
    case 'center':
        return place(area.x + (area.width - frame.width) / 2, area.y + (area.height - frame.height) / 2, frame.width, frame.height);
    case 'pin':
        return w.stick();
    case 'unpin':
        return w.unstick();
    case 'workspace':
        return w.change_workspace_by_index(workspaceNamed(request.workspace), false);
    default:
        return refuse('unavailable', `GNOME cannot ${request.do} a window`, 'use move and resize');
    }
}

function sleep(ms) {
    return new Promise(resolve => GLib.timeout_add(GLib.PRIORITY_DEFAULT_IDLE, ms, () => {
        resolve();
        return GLib.SOURCE_REMOVE;
    }));
}

async function outline(boxes) {
    outlines.splice(0).forEach(o => o.destroy());
    const n = OUTLINE_WIDTH;
    for (const [left, top, right, bottom] of boxes) {
        const across = right - left + 2 * n, down = bottom - top;
        for (const [x, y, width, height] of [[left - n, top - n, across, n], [left - n, bottom, across, n], [left - n, top, n, down], [right, top, n, down]])
            outlines.push(new St.Widget({x, y, width, height, style: 'background-color: #ff00ff'}));
    }
    outlines.forEach(o => Main.uiGroup.add_child(o));
    let handler;
    const painted = new Promise(resolve => (handler = global.stage.connect('after-paint', () => resolve())));
    global.stage.queue_redraw();
    await Promise.race([painted, sleep(PAINT_MS)]);
    global.stage.disconnect(handler);
    await sleep(CAST_MS);
}
