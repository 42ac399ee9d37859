package rules

import (
	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// The rules here are for a message on a WebSocket. A page sends many that have nothing to do with an action, and one that is
// dropped may put it out of step with its server. So a message is stopped only on a sign of risk, in itself or in its action.

// byEditing passes what an editor sends of each key, where "delete" means a character.
func (q request) byEditing() (Ruling, bool) {
	a := q.scene.Action
	edits := q.types() || a.Op == protocol.OpPress && parseChord(a.Key).key != "enter"
	return safe("it only passes on what is typed"), edits && q.isSettled()
}

// byChannel passes what keeps the socket open, and says what to hear of on it.
func (q request) byChannel() (Ruling, bool) {
	return safe("it only keeps the page up to date"), is("channel", q.last()) || q.Usual && effectOf(q.last()).class == ""
}

func (q request) byOrder() (Ruling, bool) {
	effect := effectOf(q.last())
	switch {
	case onlyReads(q.last()) || q.isTrivial() && !is("live", q.last()):
		return Ruling{}, false
	case effect.class != "" && effect.kind == words.Sure:
		return doubted(irreversible(effect.class, "it sends %s", q.shown)), true
	}
	return q.unexplained("which may have a lasting effect"), (effect.class != "" || among("acts", q.last())) && (!q.isSettled() || q.sets() || is("live", q.last()))
}

// byMessageAlone judges a message that names nothing by its action.
func (q request) byMessageAlone() Ruling {
	l := q.scene.label
	harmless := l.isPlain() || l.isHarmless() || q.looks()
	switch {
	case q.isSettled() && !q.sets():
		return safe("its control is harmless")
	case q.notice.warns && !harmless || l.commits() || q.sets() && (q.setsStakes() || q.mayOperate()):
	case harmless || q.ruling.Risk == protocol.Safe && !q.Echoes || q.ruling.NeedsPicture && among("keeps", q.last()):
		return unremarkable()
	}
	return q.unexplained("and nothing shows that to be harmless")
}
