package daemon

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door"
	"errand/host/internal/serve/api"
	"errand/internal/places"
	"errand/protocol"
)

// pageLength is the most characters in one page of a reading.
const pageLength = 8_000

func observe(ctx context.Context, s *directSession, _ api.Call, query protocol.Query) (protocol.Observation, error) {
	o, err := s.door.Observe(ctx, query)
	if o.Controls == nil {
		o.Controls = []protocol.Control{}
	}
	return o, err
}

func read(ctx context.Context, s *directSession, _ api.Call, p api.ReadParams) (_ api.Page, err error) {
	var reading protocol.Reading
	switch {
	case p.File != "" && (p.Ref != "" || p.Tab != 0):
		return api.Page{}, protocol.ReasonInvalid.Errorf("a file is read in place of a tab or a control; name only one")
	case p.File != "":
		reading, err = s.door.ReadFile(ctx, p.File)
	case p.Ref != "" && p.All:
		return api.Page{}, protocol.ReasonInvalid.Errorf("reading all scrolls through the whole page, its panes included; leave out the ref")
	case p.Ref != "":
		reading, err = s.door.ReadControl(ctx, p.Ref)
	case p.All:
		reading, err = s.readAll(ctx, p)
	default:
		reading, err = s.door.Read(ctx, p.Tab)
	}
	if err != nil {
		return api.Page{}, err
	}
	// The text is searched once it is masked, so that a query cannot spell out a password.
	if p.Query != "" {
		if reading = places.Search(reading, p.Query); reading.Text == "" {
			reading.Notes = append([]string{"no line has all of those words"}, reading.Notes...)
		}
	}
	if p.All && p.Page == 0 {
		return api.Page{Reading: reading, Page: 1, Pages: 1}, nil
	}
	pages := paginate(reading.Text, pageLength)
	number := max(p.Page, 1)
	if p.Page < 0 || number > len(pages) {
		return api.Page{}, protocol.ReasonInvalid.Errorf("there is no page %d: the text's last page is %d", p.Page, len(pages))
	}
	from := len(strings.Join(pages[:number-1], ""))
	return api.Page{Reading: places.Cut(reading, from, from+len(pages[number-1])), Page: number, Pages: len(pages)}, nil
}

// readAll scrolls through a tab. The later pages of its text come from the same pass as the first,
// unless the tab has since gone elsewhere: another pass would be slow, and its pages might begin elsewhere.
func (s *directSession) readAll(ctx context.Context, p api.ReadParams) (protocol.Reading, error) {
	if kept := s.scrolledThrough.Load(); kept != nil && p.Page > 1 {
		if now, err := s.door.Read(ctx, p.Tab); err != nil || now.Tab == kept.Tab && now.URL == kept.URL {
			return *kept, err
		}
	}
	reading, err := s.door.ReadAll(ctx, p.Tab)
	if err == nil {
		s.scrolledThrough.Store(&reading)
	}
	return reading, err
}

// paginate cuts text into one or more pages of at most length characters,
// between lines or words where it can.
func paginate(text string, length int) []string {
	var pages []string
	for {
		end := 0
		for n := 0; n < length && end < len(text); n++ {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
		}
		if end == len(text) {
			return append(pages, text)
		}
		for _, gap := range []string{"\n", " "} {
			if at := strings.LastIndex(text[:end], gap); at > end/2 {
				end = at + 1
				break
			}
		}
		pages, text = append(pages, text[:end]), text[end:]
	}
}

func screenshot(ctx context.Context, s *directSession, _ api.Call, p api.ScreenshotParams) (protocol.Picture, error) {
	if p.Full && (p.Marks || p.Crop != "") {
		return protocol.Picture{}, protocol.ReasonInvalid.Errorf("a picture of the full page has no marks and no crop")
	}
	if p.File != "" {
		p.Page = cmp.Or(p.Page, 1)
	}
	if p.Page != 0 && (p.Full || p.Marks || p.Crop != "") {
		return protocol.Picture{}, protocol.ReasonInvalid.Errorf("a picture of a document's page shows all of it, with no marks and no crop")
	}
	shot := protocol.Shot{Tab: p.Tab, Crop: p.Crop, Full: p.Full, File: p.File, Page: p.Page}
	if p.Marks {
		o, err := s.door.Observe(ctx, protocol.Query{Tab: p.Tab})
		if err != nil {
			return protocol.Picture{}, err
		}
		for _, c := range o.Controls {
			shot.Marks = append(shot.Marks, c.Ref)
		}
	}
	return s.door.Picture(ctx, shot)
}

func pdf(ctx context.Context, s *directSession, _ api.Call, p api.PDFParams) ([]byte, error) {
	return s.door.PDF(ctx, p.Tab)
}

// pageLog searches the log once it is masked, so that a query cannot spell out a password.
func pageLog(ctx context.Context, s *directSession, _ api.Call, p api.LogParams) (door.Log, error) {
	if !slices.Contains([]string{"", "console", "requests"}, p.Only) {
		return door.Log{}, protocol.ReasonInvalid.Errorf("%q is no part of the log; ask for console or requests", p.Only)
	}
	log, err := s.door.Log(ctx, p.Tab)
	log.Entries = slices.DeleteFunc(log.Entries, func(e tab.Entry) bool {
		otherPart := p.Only != "" && (p.Only == "console") != (e.Text != "")
		matches := strings.Contains(strings.ToLower(e.Text+e.Request.URL+" "+e.Source), strings.ToLower(p.Query))
		return otherPart || !matches || p.Errors && e.Level != tab.LevelError
	})
	return log, err
}

func tabs(ctx context.Context, s *directSession, _ api.Call, _ api.None) (api.TabList, error) {
	list, err := s.door.Tabs(ctx)
	return api.TabList{Tabs: append([]protocol.Tab{}, list...)}, err
}
