package evidence

// Document returns what the validator is given for r, and the bound of r's size.
func Document(r Record) (doc any, size int) { return r.document() }
