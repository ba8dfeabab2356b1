package server

func rawTools() []*tool { return nil }
