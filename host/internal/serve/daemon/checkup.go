package daemon

import (
	"context"
	"runtime"
	"time"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
	"errand/host/internal/state/version"
)

func (d *Daemon) checkup(ctx context.Context, _ api.Call, _ api.None) (api.Health, error) {
	trip := func(try func(context.Context) error) api.Trip {
		ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
		defer cancel()
		start := time.Now()
		if err := try(ctx); err != nil {
			return api.Trip{Problem: err.Error()}
		}
		return api.Trip{Micros: time.Since(start).Microseconds()}
	}
	h := api.Health{Version: version.String(), Extension: d.Link.Hello.Version, Goroutines: runtime.NumGoroutine()}
	h.Websocket = trip(func(ctx context.Context) error {
		_, err := d.Browser.Tabs(ctx)
		return err
	})
	if h.Websocket.Problem == "" {
		h.Debugger = trip(d.Browser.Probe)
	}
	h.Settings = trip(func(context.Context) error {
		c, err := config.Load(d.Home)
		for _, role := range config.Roles() {
			if err == nil {
				_, err = c.Of(role).Settings(d.Vault)
			}
		}
		if err == nil {
			_, err = d.Vault.Secrets()
		}
		return err
	})
	return h, nil
}
