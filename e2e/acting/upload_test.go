package acting

import (
	"os"
	"path/filepath"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// album makes a folder with a file in it and another a level down, next to a file that is not in it.
func album(t *testing.T) (folder, file string) {
	t.Helper()
	folder = filepath.Join(t.TempDir(), "album")
	for _, name := range []string{"a.txt", "more/b.txt", "../beside.txt"} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("in "+filepath.Base(name)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder, filepath.Join(folder, "a.txt")
}

func upload(target protocol.Target, paths ...string) protocol.Action {
	return protocol.Action{Op: protocol.OpUpload, Target: target, Files: paths}
}

func TestAFolderGoesOnlyToAnInputThatTakesOne(t *testing.T) {
	t.Parallel()
	folder, file := album(t)
	s := show(t, `<script>const tell = e => log([...e.target.files].map(f => f.webkitRelativePath).sort())</script>
		<label>Album <input type=file webkitdirectory onchange="tell(event)"></label><label>Photo <input type=file multiple onchange="tell(event)"></label>
		<button onclick="Object.assign(document.createElement('input'), {type: 'file', webkitdirectory: true, onchange: tell}).click()">Add folder</button>`)
	s.refuses(upload(s.ref("Photo"), folder), protocol.ReasonUnsuitable)
	s.refuses(upload(s.ref("Album"), file), protocol.ReasonUnsuitable)
	s.refuses(upload(s.ref("Album"), folder, folder), protocol.ReasonUnsuitable)
	s.expect(upload(s.ref("Add folder"), file), protocol.Unconfirmed, protocol.ReasonUnsuitable)
	s.do(upload(s.ref("Add folder"), folder+"/"))
	s.Must("upload", string(s.ref("Album").Ref), folder, "--authorize")
	s.site.Expect("album/a.txt,album/more/b.txt", "album/a.txt,album/more/b.txt")
}

func TestARunUploadsAFolderThatThePersonNamed(t *testing.T) {
	t.Parallel()
	folder, _ := album(t)
	s := newStage(t, rig.Reused(t))
	url := s.site.Page("/form", `<label>Photos <input type=file webkitdirectory onchange="log(this.files.length)"></label>`)
	s.Run("run", "upload album to Photos", "--file", folder, "--authorize", "--max-steps=1", "--start", url)
	s.site.Expect("2")
}

func TestFilesAreDroppedOnAZoneThatOpensNoChooser(t *testing.T) {
	t.Parallel()
	_, file := album(t)
	s := show(t, `<iframe src=/zone></iframe>`, "/zone", `<div id=zone role=button style="padding:40px">Drop files here</div>
		<div id=layer hidden style="position:fixed;inset:0"></div><script>
		zone.ondragenter = () => { zone.textContent = 'Let go'; layer.hidden = false };
		layer.ondragover = () => false;
		layer.ondrop = e => { e.stopPropagation(); for (const f of e.dataTransfer.files) f.text().then(log); return false }</script>`)
	if r := s.do(upload(s.ref("Drop files here"), file)); r.Value != "a.txt" {
		t.Errorf("the value is %q", r.Value)
	}
	s.site.Expect("in a.txt")
}

func TestAFolderIsDroppedOnAZoneWhoseChooserTakesFiles(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	folder, _ := album(t)
	s := show(t, `<input id=f type=file hidden><div id=zone role=button style="padding:40px" onclick="f.click(); choosing = true">Drop or browse</div><script>
		f.oncancel = () => choosing = false;
		zone.ondragover = () => choosing;
		zone.ondrop = e => { e.dataTransfer.items[0].webkitGetAsEntry().getFile('more/b.txt', {}, entry => entry.file(f => f.text().then(log))) }</script>`)
	tabs := len(s.Tabs())
	s.do(upload(s.ref("Drop or browse"), folder))
	s.site.Expect("in b.txt")
	if now := s.Tabs(); len(now) != tabs {
		t.Errorf("the browser opened what was dropped: %+v", now)
	}
}

func TestFilesThatNothingTakesAreNotConfirmed(t *testing.T) {
	t.Parallel()
	folder, file := album(t)
	s := show(t, `<input id=f type=file hidden><button onclick="f.click()" ondragleave="log('left')" ondrop="log('dropped')">Browse</button>`)
	s.expect(upload(s.ref("Browse"), folder), protocol.Unconfirmed, protocol.ReasonUnsuitable)
	s.site.Expect("left")

	s = show(t, `<button>Attach</button><script>ondragover = ondrop = () => false</script>`)
	s.expect(upload(s.ref("Attach"), file), protocol.Unconfirmed, protocol.ReasonNoEffect)
}

func TestFilesAreNotDroppedOnAFrameThatComesOverTheZone(t *testing.T) {
	t.Parallel()
	folder, _ := album(t)
	s := show(t, `<input id=f type=file hidden><iframe id=cover src=/cover hidden style="`+box(0, 0, 900, 400)+`"></iframe>
		<div role=button style="padding:40px" onclick="f.click()" ondragenter="cover.hidden = false" ondragover="return false">Drop or browse</div>`,
		"/cover", `<script>ondragover = () => false; ondrop = () => log('taken')</script>`)
	s.expect(upload(s.ref("Drop or browse"), folder), protocol.Unconfirmed, protocol.ReasonUnsuitable)
	s.site.Expect()
}
