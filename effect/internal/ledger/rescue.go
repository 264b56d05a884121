package ledger

// maxRescues bounds the rescues that are told apart. Past it, all count.
const maxRescues = 256

// A Rescue is an act that takes files out of harm's way, such as a move or a
// commit, with those that came before it. It counts only for the commands that
// are sure to run after it. The nil Rescue is none.
type Rescue struct {
	before *Rescue
	number int
	toggle func() // takes the act back, or does it again
}

// Rescued notes an act that has just been done.
func (l *Ledger) Rescued(toggle func()) {
	if l.rescues++; l.rescues > maxRescues {
		l.TrustBranches()
	}
	if !l.trusting {
		l.Rescue = &Rescue{l.Rescue, l.rescues, toggle}
	}
}

// TrustBranches makes every later rescue count, in whichever branch it is.
func (l *Ledger) TrustBranches() { l.trusting, l.Rescue = true, nil }

// Assume makes r and those before it the rescues that count.
func (l *Ledger) Assume(r *Rescue) {
	if l.trusting || l.Rescue == r {
		return
	}
	shared := r.Shared(l.Rescue)
	for ; l.Rescue != shared; l.Rescue = l.Rescue.before {
		l.Rescue.toggle()
	}
	r.redoAfter(shared)
	l.Rescue = r
}

func (r *Rescue) redoAfter(done *Rescue) {
	if r != done {
		r.before.redoAfter(done)
		r.toggle()
	}
}

// Shared returns the latest rescue that both r and other include.
func (r *Rescue) Shared(other *Rescue) *Rescue {
	for r != other {
		switch {
		case r == nil || other == nil:
			return nil
		case r.number > other.number:
			r = r.before
		default:
			other = other.before
		}
	}
	return r
}
