//go:build !linux

package x11

func (c *Client) shareMemory(int) (*sharedMemory, bool) { return nil, false }

func (m *sharedMemory) unmap() {}
