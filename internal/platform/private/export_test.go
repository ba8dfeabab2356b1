//go:build linux

package private

func (o *Options) ForbidUserNamespace() { o.noUserNamespace = true }
