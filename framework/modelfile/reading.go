package modelfile

import (
	"errors"
	"strconv"

	"github.com/flexgo/flexgo/framework/trace"
)

// A Reading is the stored form of [trace.Options]. It says how the training
// files were read, so that later files can be read in the same way.
type Reading struct {
	Format             string     `json:"format,omitempty"`
	OverrulesDetection bool       `json:"overrules_detection,omitempty"`
	Separator          string     `json:"separator,omitempty"`
	IDColumn           string     `json:"id_column,omitempty"`
	EventColumn        string     `json:"event_column,omitempty"`
	LifecycleColumn    string     `json:"lifecycle_column,omitempty"`
	UnmarkedStage      string     `json:"unmarked_stage,omitempty"`
	TimeColumn         string     `json:"time_column,omitempty"`
	TraceColumn        string     `json:"trace_column,omitempty"`
	TraceSeparator     string     `json:"trace_separator,omitempty"`
	WeightColumn       string     `json:"weight_column,omitempty"`
	IDPattern          string     `json:"id_pattern,omitempty"`
	Window             string     `json:"window,omitempty"`
	WindowStep         int        `json:"window_step,omitempty"`
	DateOrder          string     `json:"date_order,omitempty"`
	TimeUnit           string     `json:"time_unit,omitempty"`
	Version1           bool       `json:"version_1,omitempty"`
	Masks              []string   `json:"masks,omitempty"`
	KeepFields         []string   `json:"keep_fields,omitempty"`
	DropFields         []string   `json:"drop_fields,omitempty"`
	StoresRare         bool       `json:"stores_rare,omitempty"`
	Catalogue          *Catalogue `json:"catalogue,omitempty"`
	// Templates is in files of version 1 only. Its migration moves them into the catalogue.
	Templates []string `json:"templates,omitempty"`
}

// EncodeReading returns a reading as model files have it, for printing as JSON. It returns nil for nil.
func EncodeReading(options *trace.Options) *Reading {
	if options == nil {
		return nil
	}
	return &Reading{
		Format:             string(options.Format),
		OverrulesDetection: options.OverrulesDetection,
		Separator:          options.Separator,
		IDColumn:           options.IDColumn,
		EventColumn:        options.EventColumn,
		LifecycleColumn:    options.LifecycleColumn,
		UnmarkedStage:      options.UnmarkedStage,
		TimeColumn:         options.TimeColumn,
		TraceColumn:        options.TraceColumn,
		TraceSeparator:     options.TraceSeparator,
		WeightColumn:       options.WeightColumn,
		IDPattern:          options.IDPattern,
		Window:             options.Window,
		WindowStep:         options.WindowStep,
		DateOrder:          options.DateOrder,
		TimeUnit:           options.TimeUnit,
		Version1:           options.Version1,
		Masks:              options.Masks,
		KeepFields:         options.KeepFields,
		DropFields:         options.DropFields,
		StoresRare:         options.StoresRare,
		Catalogue:          encodeCatalogue(options.Templates),
	}
}

func decodeReading(stored *Reading) *trace.Options {
	if stored == nil {
		return nil
	}
	return &trace.Options{
		Format:             trace.Format(stored.Format),
		OverrulesDetection: stored.OverrulesDetection,
		Separator:          stored.Separator,
		IDColumn:           stored.IDColumn,
		EventColumn:        stored.EventColumn,
		LifecycleColumn:    stored.LifecycleColumn,
		UnmarkedStage:      stored.UnmarkedStage,
		TimeColumn:         stored.TimeColumn,
		TraceColumn:        stored.TraceColumn,
		TraceSeparator:     stored.TraceSeparator,
		WeightColumn:       stored.WeightColumn,
		IDPattern:          stored.IDPattern,
		Window:             stored.Window,
		WindowStep:         stored.WindowStep,
		DateOrder:          stored.DateOrder,
		TimeUnit:           stored.TimeUnit,
		Version1:           stored.Version1,
		Masks:              stored.Masks,
		KeepFields:         stored.KeepFields,
		DropFields:         stored.DropFields,
		StoresRare:         stored.StoresRare,
		Templates:          decodeCatalogue(stored.Catalogue),
	}
}

// migrateReading rewrites the origin of a version 1 file, which may be nil, so that it means in this version what
// it meant in that one. Version 1 stored only what the user had set, and nothing at all if that was nothing.
func migrateReading(origin *Origin) {
	if origin == nil || origin.Traces == 0 && origin.Reading == nil {
		return // the model was learned from no traces
	}
	if origin.Reading == nil {
		origin.Reading = new(Reading)
	}
	reading := origin.Reading
	reading.Version1 = true
	// A format was stored only if the file looked like another, and each window began where the last had ended.
	reading.OverrulesDetection = reading.Format != ""
	reading.WindowStep, _ = strconv.Atoi(reading.Window)
	if reading.Templates != nil {
		reading.Catalogue = &Catalogue{Version1: reading.Templates}
		reading.Templates = nil
	}
}

// checkReading says what is wrong with the templates of an origin, which may be nil, once it has been migrated.
func checkReading(origin *Origin) error {
	if origin == nil || origin.Reading == nil {
		return nil
	}
	if origin.Reading.Templates != nil {
		return errors.New(`only a file of version 1 has "templates" outside its "catalogue"`)
	}
	return decodeCatalogue(origin.Reading.Catalogue).Check()
}
