package server

func pictureTools() []*tool { return nil }
