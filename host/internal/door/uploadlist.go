package door

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"errand/protocol"
)

// The limits of one upload. What is in a folder counts as if it had been named.
const (
	mostFiles   = 50
	mostFolders = 200
	largestFile = 2 << 30
)

// An uploadList is what the paths of an upload hold.
type uploadList struct {
	// named are the base names of the paths, and files those of all the files, each after its folders.
	named, files []string
	// folders counts the paths that are folders.
	folders int
}

// An intake is what a file input takes.
type intake struct {
	Folder  bool `json:"folder"`
	Several bool `json:"several"`
}

// listUpload checks the paths of an upload against the limits.
func listUpload(paths []string) (l uploadList, err error) {
	if len(paths) == 0 || len(paths) > mostFiles {
		return l, invalid("upload needs between 1 and %d files", mostFiles)
	}
	for _, name := range paths {
		info, err := os.Stat(name)
		switch {
		case !filepath.IsAbs(name):
			return l, invalid("%s is not an absolute path", name)
		case err != nil:
			return l, invalid("%v", err)
		case info.IsDir():
			err = l.addFolder(name)
		default:
			err = l.addFile(name, filepath.Base(name), info)
		}
		if err != nil {
			return l, err
		}
		l.named = append(l.named, filepath.Base(name))
	}
	return l, nil
}

func (l *uploadList) addFile(name, shown string, info fs.FileInfo) error {
	if !info.Mode().IsRegular() || info.Size() > largestFile {
		return invalid("%s is not a plain file of at most %d GiB", name, largestFile>>30)
	}
	if l.files = append(l.files, shown); len(l.files) > mostFiles {
		return invalid("an upload is at most %d files, with those in its folders; name fewer, or upload an archive", mostFiles)
	}
	return nil
}

// addFolder names nothing inside the folder in its refusals, which a remote caller gets before the person has been asked.
func (l *uploadList) addFolder(folder string) error {
	l.folders++
	before, inner := len(l.files), 0
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return invalid("the folder %s cannot be read in full", folder)
		case entry.Type()&fs.ModeSymlink != 0:
			// The browser would follow it, to files that nobody named.
			return invalid("the folder %s holds a link, which may lead out of it; remove the link, or name the files", folder)
		case entry.IsDir():
			if inner++; inner > mostFolders {
				return invalid("%s holds more than %d folders", folder, mostFolders)
			}
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return invalid("the folder %s cannot be read in full", folder)
		}
		return l.addFile("something in "+folder, path.Join(filepath.Base(folder), name), info)
	})
	if err == nil && len(l.files) == before {
		return invalid("the folder %s holds no files", folder)
	}
	return err
}

// fits refuses what a file input does not take.
func (l *uploadList) fits(input intake) error {
	switch {
	case input.Folder && l.folders == 0:
		return protocol.ReasonUnsuitable.Errorf("the control takes a folder, not a file; name the folder")
	case input.Folder && len(l.named) > 1:
		return protocol.ReasonUnsuitable.Errorf("the control takes one folder")
	case !input.Folder && l.folders > 0:
		return protocol.ReasonUnsuitable.Errorf("the control takes files, not a folder; name the files in it")
	case !input.Several && len(l.named) > 1:
		return protocol.ReasonUnsuitable.Errorf("the control takes one file")
	}
	return nil
}
