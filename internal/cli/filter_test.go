package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseTime(t *testing.T) {
	now := time.Date(2030, 3, 20, 15, 0, 0, 0, time.FixedZone("", 2*60*60))
	for typed, want := range map[string]string{
		"90m":                       "2030-03-20 11:30:00",
		" 7D ":                      "2030-03-13 13:00:00",
		"2w":                        "2030-03-06 13:00:00",
		"Today":                     "2030-03-19 22:00:00",
		"yesterday":                 "2030-03-18 22:00:00",
		"2030-01-31":                "2030-01-30 22:00:00",
		"2030-01-31 14:05":          "2030-01-31 12:05:00",
		"2030-01-31 14:05:09":       "2030-01-31 12:05:09",
		"2030-01-31t14:05:09.5z":    "2030-01-31 14:05:09",
		"2030-01-31T14:05:09-05:00": "2030-01-31 19:05:09",
	} {
		got, err := parseTime(typed, now)
		require.NoError(t, err, typed)
		assert.Equal(t, want, got.UTC().Format(time.DateTime), typed)
	}
	for _, typed := range []string{"", "7", "-2h", "d", "01/02/2030", "2030-02-30"} {
		_, err := parseTime(typed, now)
		assert.Error(t, err, typed)
	}
}

func TestProgressSpeaksOnlyAfterASilence(t *testing.T) {
	var out strings.Builder
	p := newProgress(&out)
	p.update(10<<20, 100<<20)
	p.spoke = p.spoke.Add(-time.Minute)
	p.update(20<<20, 100<<20)
	p.update(30<<20, 100<<20)
	assert.Equal(t, "Reading the log: 20% of 100 MB\n", out.String())
}
