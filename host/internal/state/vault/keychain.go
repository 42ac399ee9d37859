package vault

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/zalando/go-keyring"
)

// KeychainEnv is the environment variable that, set to "off", keeps new values out of the keychain.
const KeychainEnv = "ERRAND_KEYCHAIN"

const (
	service = "errand"
	// keychainTimeout leaves a person time to answer the keychain's own prompt.
	keychainTimeout = 30 * time.Second
)

type keychain interface {
	get(account string) (string, error)
	set(account, value string) error
	// delete succeeds for an item that does not exist.
	delete(account string) error
}

type systemKeychain struct{}

func (systemKeychain) get(account string) (string, error) {
	return callKeychain(func() (string, error) { return keyring.Get(service, account) })
}

func (systemKeychain) set(account, value string) error {
	if os.Getenv(KeychainEnv) == "off" {
		return errors.New(KeychainEnv + " is off")
	}
	_, err := callKeychain(func() (string, error) { return "", keyring.Set(service, account, value) })
	return err
}

func (systemKeychain) delete(account string) error {
	_, err := callKeychain(func() (string, error) { return "", keyring.Delete(service, account) })
	if errors.Is(err, keyring.ErrNotFound) {
		return nil
	}
	return err
}

// callKeychain makes one call to the keychain, which has no deadline of its own.
func callKeychain(call func() (string, error)) (string, error) {
	if runtime.GOOS != "darwin" && runtime.GOOS != "windows" {
		if err := useLoginBus(); err != nil {
			return "", err
		}
	}
	var value string
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-time.After(keychainTimeout):
		return "", fmt.Errorf("it did not answer in %s", keychainTimeout)
	}
}

// useLoginBus points D-Bus at the user's login bus. That is the one bus which
// the shell and a host with no environment can both find.
func useLoginBus() error {
	bus := fmt.Sprintf("/run/user/%d/bus", os.Getuid())
	if _, err := os.Stat(bus); err != nil {
		return errors.New("this login has no D-Bus session")
	}
	return os.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+bus)
}
