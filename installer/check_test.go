package installer

import (
	"errors"
	"os"
	"strings"
	"testing"

	"errand/extension"
)

func TestEachFaultIsNamedAndInstallingAgainMendsIt(t *testing.T) {
	const manifest = "me/.config/chromium/NativeMessagingHosts/errand.host.json"
	const gone = "\x00"
	for _, c := range []struct{ file, content, want string }{
		{manifest, gone, "errand.host.json is missing"},
		{"me/.config", gone, "is gone"},
		{manifest, "{", "cannot be read"},
		{manifest, `{"name":"errand.host","type":"stdio","allowed_origins":["chrome-extension://other/"]}`, "does not let errand's extension"},
		{"errand/bin/host-chromium", gone, "missing or cannot be run"},
		{"errand/bin/errand", gone, "bin/errand is missing"},
		{"errand/bin/errand", "#!/bin/sh\necho no libc >&2; exit 1", "no libc"},
		{"errand/bin/errand", "#!/bin/sh\necho hello", "does not answer as errand does"},
		{"errand/bin/errand", "#!/bin/sh\necho errand 0.9", "starts errand 0.9, and this is errand 1"},
		{"errand/extension", gone, "extension is missing"},
		{"errand/extension/manifest.json", "{}", "such as manifest.json"},
	} {
		m := newMachine(t, "linux")
		chosen := m.choose("", "chromium")
		check := func() error {
			program, err := m.CheckManifest(chosen[0])
			if err != nil {
				return err
			}
			return errors.Join(m.CheckBinary(t.Context(), chosen[0], program, "1"), m.CheckExtension())
		}
		m.install("1", chosen)
		if c.content == gone {
			os.RemoveAll(m.path(c.file))
		} else {
			m.put(c.file, c.content)
		}
		err := check()
		wantError(t, err, c.want)
		if fault, ok := errors.AsType[*Fault](err); !ok || !strings.Contains(fault.Fix, "errand install") {
			t.Errorf("%v comes with no fix", err)
		}
		m.install("1", chosen)
		if err := check(); err != nil {
			t.Errorf("after %q and an install: %v", c.want, err)
		}
	}
}

func TestAMissingRegistryKeyIsNamed(t *testing.T) {
	m := newMachine(t, "windows")
	chosen := m.choose("", "edge")
	m.install("1", chosen)
	clear(m.registry.(fakeRegistry))
	_, err := m.CheckManifest(chosen[0])
	wantError(t, err, `HKEY_CURRENT_USER\Software\Microsoft\Edge\NativeMessagingHosts\errand.host is missing`)
}

func TestAProfileSaysWhetherTheExtensionIsLoaded(t *testing.T) {
	for note, want := range map[string]string{
		`{}`:                                   "not loaded in Chromium",
		`{"path":"/","disable_reasons":[1]}`:   `switched off in the profile "Profile 2"`,
		`{"path":"/","disable_reasons":1}`:     "switched off",
		`{"path":"/no/such/errand/extension"}`: "which is gone",
		`{"path":"/","disable_reasons":[]}`:    "",
	} {
		m := newMachine(t, "linux")
		m.put("me/.config/chromium/Default/Preferences", "{}")
		m.put("me/.config/chromium/Profile 2/Secure Preferences", `{"extensions":{"settings":{"`+extension.ID+`":`+note+`}}}`)
		if err := m.CheckLoaded(m.choose("", "chromium")[0]); want != "" {
			wantError(t, err, want)
		} else if err != nil {
			t.Errorf("%s: %v", note, err)
		}
	}
}
