package saccade_test

import (
	"fmt"
	"testing"

	"saccade"
)

func TestSettingsOfVersion1StayReadable(t *testing.T) {
	s, err := saccade.LoadSettings("internal/settings/testdata/v1.yaml", []string{"SACCADE_DESKTOP__HEIGHT=1080"})
	if err != nil {
		t.Fatal(err)
	}
	mail, support := s.Secrets["mail"], s.Roles["support"]
	for want, got := range map[string]string{
		`1920 1080 1.5`:                                   fmt.Sprint(s.Desktop.Width, s.Desktop.Height, s.Desktop.Scale),
		`["eng" "deu"]`:                                   fmt.Sprintf("%q", s.OCR.Languages),
		`strict ["*my bank*"]`:                            fmt.Sprintf("%s %q", s.Policy.Mode, s.Policy.DenyWindows),
		`MAIL_PASSWORD ["thunderbird"]`:                   fmt.Sprintf("%s %q", mail.Env, mail.Apps),
		`read ["run_command"]`:                            fmt.Sprintf("%s %q", support.Host, support.DenyTools),
		`[["git" "status"] ["mousepad" "two words.txt"]]`: fmt.Sprintf("%q", s.Policy.Commands),
	} {
		if got != want {
			t.Errorf("read %s, want %s", got, want)
		}
	}
}
