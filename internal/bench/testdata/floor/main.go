// Floor is the least that a hook can do: it decodes the event and answers nothing.
package main

import (
	"encoding/json"
	"os"
)

func main() {
	var event any
	_ = json.NewDecoder(os.Stdin).Decode(&event)
}
