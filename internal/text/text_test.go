package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/dhfgate/dhf/internal/text"
)

func TestText(t *testing.T) {
	assert.Equal(t, `é\x1b[2J\n\u202e'`, text.Line("é\x1b[2J\n\u202e'"))
	assert.Equal(t, "> a    b\n> c\\rd", text.Block("> ", "a\tb\r\nc\rd\n"))
	assert.Equal(t, "é…", text.Cut("ééé", 3))
	assert.Equal(t, "éé", text.Cut("éé", 4))
}
