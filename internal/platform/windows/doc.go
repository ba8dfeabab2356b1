// Package windows works the desktop of 64-bit Windows 10 and 11: GDI for
// pixels, SendInput, the window list, the clipboard, the Start menu, and trees
// from UI Automation, MSAA or window classes. It needs no cgo.
//
// Windows counts in device pixels. They become logical ones here; see [screens].
package windows
