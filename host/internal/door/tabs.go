package door

import "context"

func (a *attempt) newTab(ctx context.Context) error {
	id, err := a.door.scope.NewTab(ctx)
	if err != nil {
		return err
	}
	a.proved("tab %d is open, and is the current tab", id)
	if a.action.URL == "" {
		return nil
	}
	if a.tab, err = a.door.scope.Writable(ctx, id); err != nil {
		return err
	}
	if err := a.tab.Attach(ctx); err != nil {
		return err
	}
	if err := a.arm(ctx); err != nil {
		return err
	}
	return a.open(ctx)
}

func (a *attempt) switchTab(ctx context.Context) error {
	if err := a.door.scope.Switch(ctx, a.action.Tab); err != nil {
		return err
	}
	a.proved("tab %d is the current tab", a.action.Tab)
	return nil
}

func (a *attempt) closeTab(ctx context.Context) error {
	if err := a.door.scope.CloseTab(ctx, a.action.Tab); err != nil {
		return err
	}
	delete(a.door.pressed, a.action.Tab)
	delete(a.door.menus, a.action.Tab)
	delete(a.door.told, a.action.Tab)
	a.proved("the tab is closed, or back with the person if it was borrowed")
	return nil
}
