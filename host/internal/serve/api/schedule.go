package api

// SchedulesChanged has a host read the schedules now, and not at the next minute.
var SchedulesChanged = Method[None, None]{Name: "schedules.changed"}
