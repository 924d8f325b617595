package fault

// Remedy is what would settle an error about a file. The command finds it with errors.As, and names its own flag for it.
type Remedy string

// The remedies.
const (
	StateDecimalMark Remedy = "state the decimal mark"
	StateSeparator   Remedy = "state the separator"
	StateHeader      Remedy = "state whether there is a header"
	NameLabels       Remedy = "name the column as labels"
	NameColumn       Remedy = "name a column that is there"
	ReadAsVolume     Remedy = "read it as a volume"
)

func (r Remedy) Error() string { return string(r) }

// For returns an error that reads as err, and that has r besides err's kind.
func (r Remedy) For(err error) error { return remedied{err, r} }

type remedied struct {
	error
	remedy Remedy
}

func (e remedied) Unwrap() []error { return []error{e.error, e.remedy} }
