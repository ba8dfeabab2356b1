// Package remote makes back ends of a remote desktop session: video streams of
// the monitors, raw input events and a clipboard. The desktop portal and Mutter
// each supply such a session, and KWin supplies the input events.
package remote
