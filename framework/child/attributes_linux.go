package host

import "syscall"

// The group lets the host end a plugin's own children, and keeps Ctrl-C for the host to handle.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
