package yamlfile

import (
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/dhfgate/dhf/internal/vocabulary"
)

// keysOf returns the fields of a struct, and of those that it inlines, each under
// the name that it has in YAML.
func keysOf(t reflect.Type) []reflect.StructField {
	var keys []reflect.StructField
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case strings.Contains(options, "inline"):
			keys = append(keys, keysOf(field.Type)...)
		case field.IsExported() && name != "-":
			if field.Name = strings.ToLower(field.Name); name != "" {
				field.Name = name
			}
			keys = append(keys, field)
		}
	}
	return keys
}

func exampleKey(t reflect.Type) string {
	if t.Kind() == reflect.Struct {
		return keysOf(t)[0].Name
	}
	if values := vocabulary.Of(t.Key()); values != nil {
		return values[1]
	}
	return "name"
}

// hasShorthand reports whether a string can stand for the keys of t.
func hasShorthand(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[interface{ UnmarshalYAML(func(any) error) error }]())
}

// Schema describes to editors the files that [Parse] takes for the struct t, in
// their usual spelling. A field's doc tag is its description, and the tag
// required:"true" marks one that its reader insists on.
func Schema(t reflect.Type) *jsonschema.Schema {
	defs := map[string]*jsonschema.Schema{}
	schema := objectSchema(t, defs)
	schema.Schema, schema.Definitions = "http://json-schema.org/draft-07/schema#", defs
	return schema
}

func schemaOf(t reflect.Type, defs map[string]*jsonschema.Schema) *jsonschema.Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem(), defs)
	case reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case reflect.Int:
		return &jsonschema.Schema{Type: "integer"}
	case reflect.Slice:
		list := &jsonschema.Schema{Types: []string{"array", "null"}, Items: schemaOf(t.Elem(), defs)}
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{list, schemaOf(t.Elem(), defs)}}
	case reflect.Map:
		return &jsonschema.Schema{
			Types: []string{"object", "null"}, PropertyNames: schemaOf(t.Key(), defs), AdditionalProperties: schemaOf(t.Elem(), defs),
		}
	case reflect.Struct:
		name := strings.ToLower(t.Name())
		if _, begun := defs[name]; !begun {
			defs[name] = nil // A type may hold itself.
			defs[name] = objectSchema(t, defs)
		}
		// Draft 7 ignores whatever stands beside a reference, such as a description.
		return &jsonschema.Schema{AllOf: []*jsonschema.Schema{{Ref: "#/definitions/" + name}}}
	}
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range vocabulary.Of(t) {
		schema.Enum = append(schema.Enum, value)
	}
	return schema
}

func objectSchema(t reflect.Type, defs map[string]*jsonschema.Schema) *jsonschema.Schema {
	schema := &jsonschema.Schema{
		Types:                []string{"object", "null"},
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	if hasShorthand(t) {
		schema.Types = append(schema.Types, "string")
	}
	for _, key := range keysOf(t) {
		schema.Properties[key.Name] = schemaOf(key.Type, defs)
		schema.Properties[key.Name].Description = key.Tag.Get("doc")
		if key.Tag.Get("required") == "true" {
			schema.Required = append(schema.Required, key.Name)
		}
	}
	return schema
}
