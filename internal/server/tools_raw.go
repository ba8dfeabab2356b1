package server

import "saccade"

func rawTools() []*tool {
	return []*tool{
		defineAction[saccade.Hold](spec{
			name: "hold", category: Raw, risk: Acts,
			doc: "Press keys or a button and leave them down, or let go of them.",
		}),
		defineAction[saccade.ReleaseAll](spec{
			name: "release_all", category: Raw, risk: Acts,
			doc: "Let go of every key and button that is held.",
		}),
		defineAction[saccade.Gesture](spec{
			name: "gesture", category: Raw, risk: Acts,
			doc: "Swipe, pinch or rotate on a virtual touchpad, on the host desktop.",
		}),
		compositorTool(),
	}
}
