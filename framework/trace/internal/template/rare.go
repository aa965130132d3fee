package template

import "slices"

// Before a rare template is sealed, one of these says how it was made. It then never passes
// for the other kind, or for an event.
const (
	ofShape   = "shape\n"
	ofCluster = "cluster\n"
)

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

// privateFields returns the optional fields that too few traces have.
func (m *miner) privateFields(shapes []int32) []string {
	if len(m.opts.Optional) == 0 {
		return nil
	}
	fields := make(tally)
	for _, number := range shapes {
		m.shape.decode(m.log.Shapes[number])
		for _, field := range m.shape.fields {
			fields.at(field.name).add(&m.shapes[number].support)
		}
	}
	isPublic := func(name string) bool { return !m.isPrivate(fields.at(name)) }
	return slices.DeleteFunc(slices.Clone(m.opts.Optional), isPublic)
}

// splitSealed sets apart the shapes that the known catalogue has as rare templates.
// Mined again with others, they could get other names than the model has for them.
func (m *miner) splitSealed(shapes []int32) (others, sealed []int32) {
	if m.opts.Known == nil || len(m.opts.Known.Sealed) == 0 {
		return shapes, nil
	}
	for _, number := range shapes {
		m.shape.decode(m.log.Shapes[number])
		if m.opts.Known.Seals(ofShape + draftOf(m.shape.message).Text) {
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
	name := func(kind string, d draft, shapes []int32) {
		t := m.judge(d, shapes, true)
		m.name(&t, shapes, true)
		digests = append(digests, digest(kind+t.Text))
	}
	clusters, alone := m.findVaried(rare)
	for _, c := range clusters {
		name(ofCluster, m.layOut(c), c.shapes)
	}
	for _, number := range slices.Concat(sealed, alone) {
		m.shape.decode(m.log.Shapes[number])
		name(ofShape, draftOf(m.shape.message), []int32{number})
	}
	return digests
}

// findVaried returns the clusters of many variants, and the shapes that are in none. A later log sets
// those shapes apart before it looks for clusters, so the clusters must be found without them too.
func (m *miner) findVaried(shapes []int32) (clusters []*cluster, alone []int32) {
	const mostRounds = 4
	for range mostRounds {
		clusters = m.findClusters(shapes)
		isAlone := make(map[int32]bool)
		for _, c := range clusters {
			if c.variants >= severalWords && !m.isKnown[m.layOut(c).Text] {
				continue
			}
			for _, number := range c.shapes {
				isAlone[number] = true
			}
			alone = append(alone, c.shapes...)
		}
		if len(isAlone) == 0 {
			return clusters, alone
		}
		shapes = slices.DeleteFunc(shapes, func(number int32) bool { return isAlone[number] })
	}
	return nil, append(alone, shapes...)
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
