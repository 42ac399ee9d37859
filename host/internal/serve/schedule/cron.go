package schedule

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/adhocore/gronx"

	"errand/protocol"
)

// A Cron is a cron line: minute, hour, day of the month, month and day of the week. It speaks of the clock on the wall.
type Cron string

// fields are the parts of a line, with what each takes.
var fields = [...]struct{ name, takes string }{
	{"minute", "0 to 59"}, {"hour", "0 to 23"}, {"day of the month", "1 to 31, or L for the last"},
	{"month", "1 to 12, or JAN to DEC"}, {"day of the week", "0 to 7, or SUN to SAT"},
}

const maxCron = 200

// Check says what is wrong with the line, if anything.
func (c Cron) Check() error {
	invalid := protocol.ReasonInvalid.Errorf
	parts, err := gronx.Segments(string(c))
	written := len(strings.Fields(string(c)))
	if err != nil || len(c) > maxCron || written > len(fields) || parts[0] != "0" {
		return invalid(`%.80q is not a cron line; give minute, hour, day, month and weekday in quotes, as in "30 9 * * MON-FRI"`, c)
	}
	for i, part := range parts[1:] {
		// The library stops reading a list at the first item that fits the time, so each is tried alone.
		for item := range strings.SplitSeq(part, ",") {
			alone := slices.Repeat([]string{"*"}, len(fields))
			alone[i] = item
			if _, err := gronx.New().IsDue(strings.Join(alone, " ")); err != nil || item == "" {
				return invalid("%q cannot be the %s in a cron line, which is %s", item, fields[i].name, fields[i].takes)
			}
		}
	}
	if c.Next(time.Now()).IsZero() {
		return invalid("the cron line %q names a time that never comes", c)
	}
	return nil
}

// Next returns the line's first time after another, in that one's zone, or the zero time if there is none.
// A time that the clock skips comes at the moment of the skip. One that the clock shows twice
// comes the first time only, unless the line is for every hour.
func (c Cron) Next(after time.Time) time.Time {
	next := after
	for reading := wall(after); !next.After(after); next = firstShowing(reading, after.Location()) {
		var err error
		if reading, err = gronx.NextTickAfter(string(c), reading, false); err != nil {
			return time.Time{}
		}
	}
	if parts, _ := gronx.Segments(string(c)); parts[2] != "*" {
		return next
	}
	for t := after.Truncate(time.Minute).Add(time.Minute); t.Before(next) && t.Sub(after) <= longestShift; t = t.Add(time.Minute) {
		if due, _ := gronx.New().IsDue(string(c), wall(t)); due { // NextTickAfter has read the line
			return t
		}
	}
	return next
}

// localZone returns the computer's time zone as it is now. time.Local stays what it was
// when the process began, and a host may last through a journey. Windows has no such file.
func localZone() *time.Location {
	if _, chosen := os.LookupEnv("TZ"); !chosen {
		data, _ := os.ReadFile("/etc/localtime")
		if zone, err := time.LoadLocationFromTZData("Local", data); err == nil {
			return zone
		}
	}
	return time.Local
}

// longestShift is the most by which any zone puts its clocks back.
const longestShift = 2 * time.Hour

// wall returns what the clock shows at a time, as a time in UTC, where every reading comes exactly once.
func wall(t time.Time) time.Time { return t.UTC().Add(offset(t)) }

func offset(t time.Time) time.Duration {
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second
}

// firstShowing returns the first time at which a zone's clock shows a reading, or has passed it.
func firstShowing(reading time.Time, zone *time.Location) time.Time {
	const day = 24 * time.Hour
	near := reading.In(zone)
	t := near.Add(-max(offset(near.Add(-day)), offset(near.Add(day))))
	for wall(t).Before(reading) {
		t = t.Add(time.Minute)
	}
	return t
}
