package server

func inspectTools() []*tool { return nil }
