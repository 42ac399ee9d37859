package cli

import (
	"context"
	"path/filepath"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/vault"
)

// makeAbsolute is for a path that goes to the host, which has another working folder. An empty one stays empty.
func makeAbsolute(path *string) (err error) {
	if *path != "" {
		*path, err = filepath.Abs(*path)
	}
	return err
}

// callOnFile is call for parameters that may name a file. The person needs no browser for that, so alone stands in for a missing one.
func callOnFile[P, R any](ctx context.Context, a *app, m api.Method[P, R], params *P, file *string,
	alone func(context.Context, *vault.Vault, P) (R, error),
) (result R, _ error) {
	if err := makeAbsolute(file); err != nil {
		return result, err
	}
	client, err := a.client()
	switch {
	case err == nil:
		return m.Call(ctx, client, *params)
	case *file != "" && a.caller == api.Local:
		return alone(ctx, a.vault(), *params)
	}
	return result, err
}
