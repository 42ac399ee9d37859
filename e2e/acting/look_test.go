package acting

import (
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

func TestAReceiptSaysWhatAClickChangedThatNoTextShows(t *testing.T) {
	rig.Also(t)
	const drawn, beside = "it is drawn differently now", "something next to it is drawn differently now"
	s := show(t, `<style>
		button { position:relative; transition:background-color 2s } button:hover { background:#ccf } button:active { color:red }
		button:focus { outline:3px solid blue; background:#aaf } button.is-focused { box-shadow:0 0 3px red }
		.on, button.on { background:green } .ticked::after { content:''; border:4px solid } [data-pick=b] i { color:red } :checked + span { color:red }
		.ink { position:absolute; inset:0; background:#fff; animation:spread 5s } @keyframes spread { to { opacity:0 } }</style>
		<p><button id=colour onclick="this.className = 'on'">Red</button>
		<p><button id=tick onclick="this.className = 'ticked'">Small</button>
		<p><button id=inline onclick="this.style.borderColor = 'red'">Blue</button>
		<p><button id=icon onclick="this.insertAdjacentHTML('beforeend', '<svg width=9 height=9></svg>')">Large</button>
		<p><button id=sibling onclick="this.nextSibling.className = 'on'">Pick</button><b>Row</b>
		<p><span id=parent onclick="this.parentNode.dataset.pick = 'b'">B</span><i>mark</i>
		<p onclick="this.innerHTML = '<span class=on>9</span>'"><span id=redrawn>9</span>
		<p><button id=dead>Dead</button>
		<p><button id=ripple onpointerdown="this.insertAdjacentHTML('beforeend', '<span class=ink></span>')" onfocus="this.className = 'is-focused'"
			onmouseenter="this.style.color = 'blue'">Ripple</button>
		<p><button id=busy onclick="ticks.textContent++">Busy</button><span id=ticks hidden>0</span>
		<p><input id=field aria-label=Town><button id=jump onclick="note.focus()">Add a note</button><textarea id=note aria-label=Note></textarea>
		<table><tr><td id=cell tabindex=-1>12</table>
		<div tabindex=-1><span id=inert>Inert</span></div>`)
	for _, c := range [][2]string{
		{"colour", drawn}, {"tick", drawn}, {"inline", drawn}, {"icon", drawn}, {"redrawn", drawn}, {"sibling", beside}, {"parent", beside},
		{"colour", ""}, {"dead", ""}, {"dead", ""}, {"busy", ""}, {"inert", ""},
		{"field", "it took the focus"}, {"field", ""}, {"cell", "it took the focus"}, {"jump", `the focus moved to textbox "Note"`},
		{"ripple", ""},
	} {
		if got := strings.Join(s.do(click(css("#"+c[0]))).Changes.Control, "; "); got != c[1] {
			t.Errorf("%s: the receipt says %q, want %q", c[0], got, c[1])
		}
	}
}
