package trace

import "cmp"

// inheritGrouping fills in from [Options.Like] what must be known before a file's format can be.
func (o Options) inheritGrouping() Options {
	like := o.Like
	if like == nil || o.Format.isBare() {
		return o
	}
	if o.IDColumn == "" && !o.groups() {
		o.IDPattern = like.IDPattern
		o.Window = like.Window
		o.WindowStep = cmp.Or(o.WindowStep, like.WindowStep)
	}
	return o
}

// inherit fills in the rest, for a file of the given format. Columns are inherited only by a file of the
// same format, which must then have them. In another format they are used where they happen to exist.
func (o Options) inherit(format Format) Options {
	like := o.Like
	if like == nil {
		return o
	}
	o.Templates = like.Templates
	if like.Templates != nil {
		o.Masks = like.Masks
		o.KeepFields = like.KeepFields
		o.DropFields = like.DropFields
	}
	o.StoresRare = o.StoresRare || like.StoresRare
	o.Version1 = like.Version1
	o.DateOrder = cmp.Or(o.DateOrder, like.DateOrder)
	if like.roles().Time == None {
		o.TimeColumn = cmp.Or(o.TimeColumn, None)
	}
	inheritsEvents := o.EventColumn == "" && o.TraceColumn == ""
	if inheritsEvents {
		o.LifecycleColumn = like.LifecycleColumn
		o.UnmarkedStage = like.UnmarkedStage
	}
	if format != like.Format && !like.Version1 || format.isBare() || format == Log {
		return o
	}

	o.TimeColumn = cmp.Or(o.TimeColumn, like.TimeColumn)
	if inheritsEvents {
		o.EventColumn = like.EventColumn
		o.TraceColumn = like.TraceColumn
	}
	// The ids of whole traces are only their names, which a later file may do without.
	sameGrouping := o.IDPattern == like.IDPattern && o.Window == like.Window
	if o.IDColumn == "" && sameGrouping && (like.TraceColumn == "" || like.Version1) {
		o.IDColumn = like.IDColumn
	}
	return o
}
