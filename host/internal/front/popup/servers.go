package popup

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/host/internal/serve/api"
)

// serversEnv replaces usualServers, as a list of PROVIDER=ADDRESS with spaces between. If it is set and empty, errand looks nowhere.
const serversEnv = "ERRAND_LOCAL_SERVERS"

// usualServers are where Ollama, LM Studio and llama.cpp listen unless they are told otherwise.
const usualServers = "ollama=http://localhost:11434 lmstudio=http://localhost:1234/v1 openai=http://localhost:8080/v1"

// A localServer is a place on this machine where a model server may be.
type localServer struct {
	Provider string `json:"provider"`
	BaseURL  string `json:"base_url"`
}

type localModel struct {
	localServer
	Model string `json:"model"`
}

func localServers() []localServer {
	list, set := os.LookupEnv(serversEnv)
	if !set {
		list = usualServers
	}
	return parseServers(list)
}

// parseServers leaves out any server that is not on this machine.
func parseServers(list string) []localServer {
	servers := []localServer{}
	for _, entry := range strings.Fields(list) {
		provider, address, _ := strings.Cut(entry, "=")
		u, err := url.Parse(address)
		if err != nil {
			continue
		}
		if ip, _ := netip.ParseAddr(u.Hostname()); ip.IsLoopback() || u.Hostname() == "localhost" {
			servers = append(servers, localServer{Provider: provider, BaseURL: address})
		}
	}
	return servers
}

// findModels is called only when the person asks. It sends no key.
func (*presenter) findModels(ctx context.Context, _ api.None) ([]localModel, error) {
	return modelsOn(ctx, localServers()), nil
}

func modelsOn(ctx context.Context, servers []localServer) []localModel {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	found := make([][]localModel, len(servers))
	var asking sync.WaitGroup
	for i, s := range servers {
		asking.Go(func() { found[i] = s.models(ctx) })
	}
	asking.Wait()
	return append([]localModel{}, slices.Concat(found...)...)
}

// models lists the models that can answer there. Whatever does not answer as a model server has none.
func (s localServer) models(ctx context.Context) (models []localModel) {
	const most = 20
	path := "/models"
	if s.Provider == "ollama" {
		path = "/api/tags" // only this list tells which models run somewhere else
	}
	var listed struct {
		Data   []struct{ ID string }
		Models []struct {
			Name       string
			RemoteHost string `json:"remote_host"`
		}
	}
	if getJSON(ctx, s.BaseURL+path, &listed) != nil {
		return nil
	}
	add := func(name string) {
		offered := slices.ContainsFunc(models, func(m localModel) bool { return m.Model == name })
		if name != "" && !offered && !strings.Contains(name, "embed") && len(models) < most {
			models = append(models, localModel{localServer: s, Model: name})
		}
	}
	for _, m := range listed.Data {
		add(m.ID)
	}
	for _, m := range listed.Models {
		if m.RemoteHost == "" {
			add(m.Name)
		}
	}
	return models
}

// getJSON follows no redirect, which could lead off this machine.
func getJSON(ctx context.Context, address string, into any) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(io.LimitReader(resp.Body, 1<<20)).Decode(into)
}
