package audit

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/gofrs/flock"

	"saccade/internal/fault"
)

// A Place is a line of a file. Line is 0 for the file as a whole.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// A line is one that is not blank. Its text is good until the next is read.
type line struct {
	Place
	text []byte
	// unfinished marks the last of the log, if it has no line break.
	unfinished bool
}

// A view is the log at one moment, whatever is written or pruned later.
type view struct {
	files []*os.File
	sizes []int64
}

// view calls meanwhile, if set, at that same moment.
func (f Folder) view(meanwhile func() error) (v view, err error) {
	unlock, err := f.lock(flock.SetFlag(os.O_RDONLY))
	if err == nil {
		defer unlock()
	} else if !errors.Is(err, fs.ErrNotExist) { // a copy may have no lock, and has no writers
		return v, err
	}
	parts, err := f.parts()
	if errors.Is(err, fs.ErrNotExist) {
		return v, f.noLog()
	}
	if err == nil && meanwhile != nil {
		err = meanwhile()
	}
	for i := 0; err == nil && i < len(parts); i++ {
		err = v.add(f.path(string(parts[i])))
	}
	if err != nil {
		v.close()
	}
	return v, err
}

func (f Folder) noLog() error {
	return fault.New(fault.NotFound, "check state.dir; the first call of a tool begins the log", "there is no audit log in %s", f)
}

func (v *view) add(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	size, err := file.Seek(0, io.SeekEnd)
	v.files, v.sizes = append(v.files, file), append(v.sizes, size)
	return err
}

func (v view) close() {
	for _, file := range v.files {
		_ = file.Close() // only read
	}
}

func (v view) lines(yield func(line, error) bool) {
	for i, file := range v.files {
		reader := bufio.NewReaderSize(io.NewSectionReader(file, 0, v.sizes[i]), 2*maxLine)
		for n, err := 1, error(nil); err == nil; n++ {
			l := line{Place: Place{file.Name(), n}}
			l.text, err = reader.ReadSlice('\n')
			l.unfinished = errors.Is(err, io.EOF) && i == len(v.files)-1
			for errors.Is(err, bufio.ErrBufferFull) {
				l.text = []byte("too long")
				_, err = reader.ReadSlice('\n')
			}
			if err != nil && !errors.Is(err, io.EOF) {
				yield(l, err)
				return
			}
			if len(trim(l.text)) > 0 && !yield(l, nil) {
				return
			}
		}
	}
}

// Records yields the records, oldest first, and checks no hash. A line that is
// no record gives an error, after which it goes on.
func Records(f Folder) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		v, err := f.view(nil)
		if err != nil {
			yield(Record{}, err)
			return
		}
		defer v.close()
		for l, err := range v.lines {
			var r Record
			if err == nil && (json.Unmarshal(trim(l.text), &r) != nil || r.Version != Version) {
				if l.unfinished {
					return
				}
				err = fault.New(fault.InvalidArgument, "run: saccade audit verify", "%s is no record of format %d", l.Place, Version)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}
