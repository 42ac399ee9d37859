package schedule

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

func TestTheNextTimesFollowTheClockOnTheWall(t *testing.T) {
	const layout = "2006-01-02 15:04 -0700"
	for _, c := range []struct {
		name, zone string
		line       Cron
		times      []string // the first is where to begin
	}{
		{"the same hour in winter and summer", "Europe/Berlin", "0 9 * * *", []string{"2027-03-27 08:59 +0100", "2027-03-27 09:00 +0100", "2027-03-28 09:00 +0200"}},
		{"a skipped time comes at the skip", "Europe/Berlin", "30 2 * * *", []string{"2027-03-27 02:30 +0100", "2027-03-28 03:00 +0200", "2027-03-29 02:30 +0200"}},
		{"several skipped times come as one", "America/New_York", "10,40 2,3 * * *", []string{"2027-03-14 01:00 -0500", "2027-03-14 03:00 -0400", "2027-03-14 03:10 -0400"}},
		{"a doubled time comes once", "Europe/Berlin", "30 2 * * *", []string{"2027-10-30 12:00 +0200", "2027-10-31 02:30 +0200", "2027-11-01 02:30 +0100"}},
		{"not again from within the doubled hour", "America/New_York", "30 1 * * *", []string{"2027-11-07 01:10 -0500", "2027-11-08 01:30 -0500"}},
		{"every hour goes on through the doubled one", "America/New_York", "30 * * * *", []string{"2027-11-07 00:30 -0400", "2027-11-07 01:30 -0400", "2027-11-07 01:30 -0500", "2027-11-07 02:30 -0500"}},
		{"a skipped midnight", "America/Santiago", "@daily", []string{"2027-09-04 12:00 -0400", "2027-09-05 01:00 -0300", "2027-09-06 00:00 -0300"}},
		{"a shift of half an hour", "Australia/Lord_Howe", "15 2 * * *", []string{"2027-10-02 12:00 +1030", "2027-10-03 02:30 +1100", "2027-10-04 02:15 +1100"}},
		{"the last of the month", "Asia/Kathmandu", "0 18 L * *", []string{"2028-01-31 18:00 +0545", "2028-02-29 18:00 +0545", "2028-03-31 18:00 +0545"}},
		{"the 31st", "UTC", "0 0 31 * *", []string{"2027-01-31 00:00 +0000", "2027-03-31 00:00 +0000", "2027-05-31 00:00 +0000"}},
		{"a leap day", "UTC", "0 0 29 feb *", []string{"2028-03-01 00:00 +0000", "2032-02-29 00:00 +0000"}},
		{"a day or a weekday", "UTC", "0 9 1 * 7", []string{"2027-05-29 00:00 +0000", "2027-05-30 09:00 +0000", "2027-06-01 09:00 +0000", "2027-06-06 09:00 +0000"}},
		{"working days", "UTC", "*/30 9 * * mon-fri", []string{"2027-01-01 09:00 +0000", "2027-01-01 09:30 +0000", "2027-01-04 09:00 +0000"}},
	} {
		zone, err := time.LoadLocation(c.zone)
		at, parseErr := time.Parse(layout, c.times[0])
		if err != nil || parseErr != nil || c.line.Check() != nil {
			t.Fatal(c.name, err, parseErr, c.line.Check())
		}
		at = at.In(zone).Add(1500 * time.Millisecond)
		for _, want := range c.times[1:] {
			if at = c.line.Next(at); at.Format(layout) != want || at.Second() != 0 {
				t.Errorf("%s: got %v, want %s", c.name, at, want)
			}
		}
	}
}

func TestAWrongLineIsRefusedWithItsCause(t *testing.T) {
	for line, cause := range map[Cron]string{
		"":                "not a cron line",
		"every day":       "not a cron line",
		"0 9 * *":         "not a cron line",
		"0 0 9 * * *":     "not a cron line",
		"@everysecond":    "not a cron line",
		"@reboot":         "not a cron line",
		"60 9 * * *":      "the minute",
		"*,99 9 * * *":    "the minute",
		"*/0 * * * *":     "the minute",
		"0, 9 * * *":      "the minute",
		"0 24 * * *":      "the hour",
		"0 17-9 * * *":    "the hour",
		"0 9 0 * *":       "the day of the month",
		"0 9 1 13 *":      "the month",
		"0 9 * * someday": "the day of the week",
		"0 9 30 2 *":      "never comes",
	} {
		if err := line.Check(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", line, err, cause)
		}
	}
}
