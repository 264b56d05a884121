// Package embedding holds the code of docs/embedding.md, as examples whose output is checked.
package embedding
