package releases

// Rows lists the rows of the table, with whether each has a repair.
func Rows() map[string]bool {
	rows := map[string]bool{}
	for _, ch := range Rules() {
		if ch.Unserved {
			continue
		}
		rows[ch.Doc] = rows[ch.Doc] || ch.Repair != nil
	}
	return rows
}
