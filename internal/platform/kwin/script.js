// Answers saccade's requests; remote.Request describes them. CALLER, PATH and INTERFACE say where saccade is.

const kwin6 = workspace.windowList !== undefined;

function refuse(code, message, hint) {
    throw {refusal: {code: code, message: message, hint: hint}};
}

// From the bottom up. KWin 5 does not list the menus of X11 applications.
function windows() {
    const all = Array.from(kwin6 ? workspace.windowList() : workspace.clientList());
    return all.filter(w => !w.deleted && !w.dndIcon && !w.outline && w.frameGeometry.width > 0 && !isHighlight(w))
        .sort((a, b) => a.stackingOrder - b.stackingOrder);
}

// Clicks pass through what saccade draws.
function isHighlight(w) {
    return `${w.resourceName}` === 'saccade' && !w.moveable && !w.wantsInput;
}

function kindOf(w) {
    if (w.tooltip)
        return 'tooltip';
    if (w.dock || w.desktopWindow || w.notification || w.criticalNotification || w.onScreenDisplay)
        return 'panel';
    if (w.popupWindow)
        return 'popup';
    return w.dialog || w.transientFor ? 'dialog' : 'window';
}

function edges(r) {
    return [r.x, r.y, r.x + r.width, r.y + r.height].map(Math.round);
}

// The frame less a title bar that KWin draws.
function contentOf(w) {
    if (kwin6)
        return edges(w.clientGeometry);
    const frame = edges(w.frameGeometry), buffer = edges(w.bufferGeometry);
    return frame.map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, buffer[i]));
}

function inView(w) {
    const here = w.onAllDesktops || (kwin6 ? Array.from(w.desktops).includes(workspace.currentDesktop) : w.desktop === workspace.currentDesktop);
    const active = w.activities.length === 0 || Array.from(w.activities).includes(workspace.currentActivity);
    return here && active && !w.minimized && !w.hidden;
}

// KWin adds " <2>" and a left-to-right mark to the second of two equal titles.
function titleOf(w) {
    return (w.caption || '').replace(/ <\d+>\u200e$/, '');
}

function describe(w) {
    return {
        handle: `${w.internalId}`, parent: w.transientFor ? `${w.transientFor.internalId}` : '', kind: kindOf(w),
        title: titleOf(w), app: `${w.resourceClass}`, pid: Math.max(w.pid, 0),
        bbox: contentOf(w), frame: edges(w.frameGeometry), focused: !!w.active, modal: !!w.modal, hidden: !inView(w),
    };
}

function workspaces() {
    if (kwin6)
        return Array.from(workspace.desktops).map(d => ({name: d.name, visible: d === workspace.currentDesktop}));
    return Array.from({length: workspace.desktops}).map((_, i) => ({name: workspace.desktopName(i + 1), visible: i + 1 === workspace.currentDesktop}));
}

function moveToDesktop(w, name) {
    const all = workspaces(), i = all.findIndex((each, n) => name === `${n + 1}` || name === each.name);
    if (i < 0)
        refuse('not_found', `there is no workspace ${JSON.stringify(name)}`, `give a number from 1 to ${all.length}`);
    if (kwin6)
        w.desktops = [workspace.desktops[i]];
    else
        w.desktop = i + 1;
}

function change(request) {
    const w = windows().find(each => `${each.internalId}` === request.window);
    if (!w)
        refuse('stale', 'the window has closed', 'list the windows again');
    const [left, top, right, bottom] = edges(w.frameGeometry);
    const width = right - left, height = bottom - top, area = workspace.clientArea(KWin.MaximizeArea, w);
    const unmaximize = () => {
        w.fullScreen = false;
        w.setMaximize(false, false);
    };
    const place = (x, y, across, down) => {
        unmaximize();
        w.frameGeometry = {x: Math.round(x), y: Math.round(y), width: across, height: down};
    };
    switch (request.do) {
    case 'focus':
        w.minimized = false;
        workspace[kwin6 ? 'activeWindow' : 'activeClient'] = w;
        break;
    case 'minimize':
        w.minimized = true;
        break;
    case 'maximize':
        w.minimized = w.fullScreen = false;
        w.setMaximize(true, true);
        break;
    case 'fullscreen':
        w.minimized = false;
        w.fullScreen = true;
        break;
    case 'restore':
        w.minimized = false;
        unmaximize();
        break;
    case 'float':
        unmaximize();
        break;
    case 'close':
        w.closeWindow();
        break;
    case 'move':
        place(request.x, request.y, width, height);
        break;
    case 'resize':
        place(left, top, request.width, request.height);
        break;
    case 'center':
        place(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height);
        break;
    case 'pin':
    case 'unpin':
        w.onAllDesktops = request.do === 'pin';
        break;
    case 'workspace':
        moveToDesktop(w, request.workspace);
        break;
    default:
        refuse('unavailable', `KWin cannot ${request.do} a window`, 'use move and resize');
    }
}

function answer(request) {
    switch (request.do) {
    case 'windows':
        return windows().reverse().map(describe);
    case 'kwin6':
        return kwin6;
    case 'layout':
        return {workspaces: workspaces()};
    case 'cursor':
        return [workspace.cursorPos.x, workspace.cursorPos.y];
    default:
        return change(request);
    }
}

function serve(request) {
    let reply = '';
    try {
        if (request)
            reply = JSON.stringify({result: answer(JSON.parse(request))});
    } catch (e) {
        reply = JSON.stringify({error: e.refusal || {code: 'unavailable', message: `the KWin script failed: ${e}`, hint: 'report this as a bug'}});
    }
    callDBus(CALLER, PATH, INTERFACE, 'Next', reply, serve);
}

serve('');
