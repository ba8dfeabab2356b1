package guard

import (
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"

	"saccade/internal/fault"
)

// checkPrivate refuses a file that anyone can read but the user, the system and its administrators.
func checkPrivate(file *os.File, _ os.FileInfo) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	shared := fault.New(fault.InvalidArgument, `run: icacls "`+file.Name()+`" /inheritance:r /grant:r "%USERNAME%:F"`, "other users have access to %s", file.Name())
	security, err := windows.GetSecurityInfo(windows.Handle(file.Fd()), windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return fault.New(fault.InvalidArgument, "keep it on an NTFS drive", "cannot tell who has access to %s: %w", file.Name(), err)
	}
	list, _, err := security.DACL()
	if err != nil || list == nil { // no list lets everyone in
		return shared
	}
	const access = windows.FILE_READ_DATA | windows.FILE_WRITE_DATA | windows.GENERIC_READ | windows.GENERIC_WRITE | windows.GENERIC_ALL
	for i := range uint32(list.AceCount) {
		var entry *windows.ACCESS_ALLOWED_ACE
		if err := windows.GetAce(list, i, &entry); err != nil {
			return err
		}
		if entry.Header.AceType != windows.ACCESS_ALLOWED_ACE_TYPE || entry.Mask&access == 0 {
			continue
		}
		who := (*windows.SID)(unsafe.Pointer(&entry.SidStart))
		if !who.Equals(user.User.Sid) && !who.IsWellKnown(windows.WinLocalSystemSid) &&
			!who.IsWellKnown(windows.WinBuiltinAdministratorsSid) && !who.IsWellKnown(windows.WinCreatorOwnerRightsSid) {
			return shared
		}
	}
	return nil
}

// ReserveState makes the state folder, if it is new, for the user, the system
// and its administrators alone. All in it inherits that, as Windows ignores
// modes. A failure shows when the folder is first used.
func ReserveState(dir string) {
	user, userErr := windows.GetCurrentProcessToken().GetTokenUser()
	name, nameErr := windows.UTF16PtrFromString(dir)
	if userErr != nil || nameErr != nil || os.MkdirAll(filepath.Dir(filepath.Clean(dir)), 0o700) != nil {
		return
	}
	security, err := windows.SecurityDescriptorFromString("D:P(A;OICI;FA;;;" + user.User.Sid.String() + ")(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)")
	if err == nil {
		_ = windows.CreateDirectory(name, &windows.SecurityAttributes{Length: uint32(unsafe.Sizeof(windows.SecurityAttributes{})), SecurityDescriptor: security})
	}
}
