package vault

import "fmt"

// Key returns the key stored for a model server, or the empty string.
func (v *Vault) Key(server string) (string, error) {
	entries, err := v.list()
	i := find(entries, kindKey, server)
	if i < 0 {
		return "", err
	}
	key, err := v.value(entries[i])
	if err != nil {
		return "", fmt.Errorf("cannot read the model's key from the keychain (%w): unlock it, or run `errand config set model.key` again", err)
	}
	return key, nil
}

// KeyPlace says where a server's key is kept, without reading it. It is empty if there is none.
func (v *Vault) KeyPlace(server string) (Place, error) {
	entries, err := v.list()
	if i := find(entries, kindKey, server); i >= 0 {
		return entries[i].place(), nil
	}
	return "", err
}

// KeyedServers lists the model servers that have a key. It does not touch the keychain.
func (v *Vault) KeyedServers() ([]string, error) {
	entries, err := v.list()
	servers := []string{}
	for _, e := range entries {
		if e.Kind == kindKey {
			servers = append(servers, e.Name)
		}
	}
	return servers, err
}

// SetKey stores the key for a model server.
func (v *Vault) SetKey(server, key string) (Place, error) {
	if err := checkValue(key, 1); err != nil {
		return "", err
	}
	return v.put(entry{Kind: kindKey, Name: server, Value: key})
}

// DeleteKey deletes a server's key, if there is one.
func (v *Vault) DeleteKey(server string) error {
	_, err := v.replace(kindKey, server)
	return err
}
