package installer

import (
	"errors"

	winreg "golang.org/x/sys/windows/registry"
)

type currentUser struct{}

func userRegistry() registry { return currentUser{} }

func (currentUser) Get(key string) (string, error) {
	k, err := winreg.OpenKey(winreg.CURRENT_USER, key, winreg.QUERY_VALUE)
	if err != nil {
		return "", unlessAbsent(err)
	}
	defer k.Close()
	value, _, err := k.GetStringValue("")
	return value, unlessAbsent(err)
}

func (currentUser) Set(key, value string) error {
	k, _, err := winreg.CreateKey(winreg.CURRENT_USER, key, winreg.SET_VALUE)
	if err != nil {
		return err
	}
	defer k.Close()
	return k.SetStringValue("", value)
}

func (currentUser) Delete(key string) error {
	return unlessAbsent(winreg.DeleteKey(winreg.CURRENT_USER, key))
}

func unlessAbsent(err error) error {
	if errors.Is(err, winreg.ErrNotExist) {
		return nil
	}
	return err
}
