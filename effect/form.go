package effect

// A Command describes a program or a subcommand. docs/commands.md explains each
// field. Lists, and the keys of maps, are words with spaces between them. In
// YAML a plain string stands for the Effect.
type Command struct {
	// Effect lists categories. The default is the parent's, or "run".
	Effect string `yaml:"effect,omitempty"`
	// Operands lists the role of each operand, as in "text read...".
	Operands string `yaml:"operands,omitempty"`
	// Default lists the operands to assume when there are none.
	Default string `yaml:"default,omitempty"`
	// Implies gives, by role, values that the command line does not spell.
	Implies map[string]string `yaml:"implies,omitempty"`
	Flags   map[string]Flag   `yaml:"flags,omitempty"`
	// Subcommands are chosen by the first operand, and Verbs by any.
	Subcommands map[string]Command `yaml:"subcommands,omitempty"`
	Verbs       map[string]Command `yaml:"verbs,omitempty"`
	// Style is how flags are spelled: "gnu", "go" or the default.
	Style string `yaml:"style,omitempty"`
	// Language is what the roles "code" and "script" are written in.
	Language string `yaml:"language,omitempty"`
	// Env gives roles to environment variables.
	Env map[string]string `yaml:"env,omitempty"`
	// Prints is the kind of output, such as "downloaded" or "token".
	Prints string `yaml:"prints,omitempty"`
	// Zone is written to without a path.
	Zone   string `yaml:"zone,omitempty"`
	Detail string `yaml:"detail,omitempty"`
	Remedy string `yaml:"remedy,omitempty"`
	// As lists the words that this name stands for.
	As string `yaml:"as,omitempty"`
}

// A Flag describes an option of a [Command]. In YAML a plain string stands for the Value.
type Flag struct {
	// Value is the role of the flag's value. A switch has none.
	Value string `yaml:"value,omitempty"`
	// Adds lists categories to add to the command's.
	Adds string `yaml:"adds,omitempty"`
	// Dry makes the command a dry run.
	Dry bool `yaml:"dry,omitempty"`

	// These replace the command's.
	Effect   string            `yaml:"effect,omitempty"`
	Operands string            `yaml:"operands,omitempty"`
	Default  string            `yaml:"default,omitempty"`
	Implies  map[string]string `yaml:"implies,omitempty"`
	Language string            `yaml:"language,omitempty"`
	Prints   string            `yaml:"prints,omitempty"`
	Zone     string            `yaml:"zone,omitempty"`
	Detail   string            `yaml:"detail,omitempty"`
	Remedy   string            `yaml:"remedy,omitempty"`
}

// A Tool describes a tool whose input is a JSON object. Its other fields are as
// in a [Command], and in YAML a plain string stands for the Effect.
type Tool struct {
	Effect string `yaml:"effect,omitempty"`
	// Input gives roles to the input's fields.
	Input    map[string]string `yaml:"input,omitempty"`
	Language string            `yaml:"language,omitempty"`
	Zone     string            `yaml:"zone,omitempty"`
	Detail   string            `yaml:"detail,omitempty"`
	Remedy   string            `yaml:"remedy,omitempty"`
}

// UnmarshalYAML accepts a string or a mapping.
func (c *Command) UnmarshalYAML(decode func(any) error) error {
	type command Command
	return decodeEither(decode, &c.Effect, (*command)(c))
}

// UnmarshalYAML accepts a string or a mapping.
func (f *Flag) UnmarshalYAML(decode func(any) error) error {
	type flag Flag
	return decodeEither(decode, &f.Value, (*flag)(f))
}

// UnmarshalYAML accepts a string or a mapping.
func (t *Tool) UnmarshalYAML(decode func(any) error) error {
	type tool Tool
	return decodeEither(decode, &t.Effect, (*tool)(t))
}

// decodeEither uses the caller's decoder, so that a strict one stays strict.
func decodeEither(decode func(any) error, short *string, full any) error {
	if decode(short) == nil {
		return nil
	}
	return decode(full)
}
