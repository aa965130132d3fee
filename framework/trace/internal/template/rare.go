package template

// isPrivate reports whether too few traces back a text for it to be stored. It may be one person's.
func (m *miner) isPrivate(s *support) bool { return s.isRare() && !m.opts.StoresRare }

// arePrivate is [miner.isPrivate] for some shapes together.
func (m *miner) arePrivate(shapes []int32) bool {
	var all support
	for _, number := range shapes {
		all.add(&m.shapes[number].support)
		if !all.isRare() {
			break
		}
	}
	return m.isPrivate(&all)
}

// splitSealed sets apart the shapes that the known catalogue has as rare templates.
// Mined again with others, they could get other names than the model has for them.
func (m *miner) splitSealed(shapes []int32) (others, sealed []int32) {
	if m.opts.Known == nil || len(m.opts.Known.Sealed) == 0 {
		return shapes, nil
	}
	for _, number := range shapes {
		m.shape.decode(m.log.Shapes[number])
		if m.opts.Known.Seals(draftOf(m.shape.message).Text) {
			sealed = append(sealed, number)
		} else {
			others = append(others, number)
		}
	}
	return others, sealed
}

// nameRare names the messages that no stored template fits, and returns the digests of their templates.
//
// Such a template must come out the same from a later log, with no catalogue to say how. So each shape is
// its own template, unless one trace has repeated a statement with many different words.
func (m *miner) nameRare(rare, sealed []int32) (digests []string) {
	name := func(d draft, shapes []int32) {
		t := m.judge(d, shapes, true)
		m.name(&t, shapes, true)
		digests = append(digests, digest(t.Text))
	}
	alone := sealed
	for _, c := range m.findClusters(rare) {
		if c.variants >= severalWords {
			name(m.layOut(c), c.shapes)
		} else {
			alone = append(alone, c.shapes...)
		}
	}
	for i, number := range alone {
		m.shape.decode(m.log.Shapes[number])
		name(draftOf(m.shape.message), alone[i:i+1])
	}
	return digests
}

// sealEvents returns the digests of the events that a model must not store as text.
func (m *miner) sealEvents() (digests []string) {
	for i, event := range m.result.Events {
		own := &m.doubts[i]
		if own.isPrivate || own.quotesRareText && m.isPrivate(&own.support) {
			digests = append(digests, digest(event.Name))
		}
	}
	return digests
}
