package icons

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"unicode/utf16"
)

// longestName is the most bytes of a resource's name.
const longestName = 256

// A blob is compiled data of which nothing is trusted. What lies outside it reads as nothing, or zero.
type blob []byte

func (b blob) slice(start, length int) blob {
	if start < 0 || length < 0 || start > len(b) || length > len(b)-start {
		return nil
	}
	return b[start : start+length]
}

// big and little read an unsigned number of size bytes.
func (b blob) big(at, size int) (n int) {
	for _, digit := range b.slice(at, size) {
		n = n<<8 | int(digit)
	}
	return n
}

func (b blob) little(at, size int) (n int) {
	for i, digit := range b.slice(at, size) {
		n |= int(digit) << (8 * i)
	}
	return n
}

func (b blob) resource(name string, packed packing) resource {
	return resource{name, func() []byte { return packed.unpack(b) }}
}

// glibResources lists a little-endian GResource bundle, which is a hash table
// of 24-byte items. A file's value is its size, its flags and its bytes.
func glibResources(bundle blob) (resources []resource) {
	const itemSize, compressed, bloomCountMask = 24, 1, 1<<27 - 1
	if !bytes.HasPrefix(bundle, []byte("GVariant")) {
		return nil
	}
	between := func(b blob, pointer int) blob {
		return bundle.slice(b.little(pointer, 4), b.little(pointer+4, 4)-b.little(pointer, 4))
	}
	table := between(bundle, 16)
	for at := 8 + 4*(table.little(0, 4)&bloomCountMask+table.little(4, 4)); ; at += itemSize {
		item := table.slice(at, itemSize)
		if item == nil || len(resources) == maxPictures {
			return resources
		}
		if value := between(item, 16); item[14] == 'v' && len(value) > 8 && item.little(12, 2) <= longestName {
			name := path.Base(string(bundle.slice(item.little(8, 4), item.little(12, 2))))
			if value.little(4, 4)&compressed != 0 {
				resources = append(resources, value[8:].resource(name, deflated))
			} else {
				resources = append(resources, value.slice(8, value.little(0, 4)).resource(name, stored))
			}
		}
	}
}

// A Qt bundle, since Qt 5.8, is three arrays: a tree of nodes, which point into the names and the contents.
const (
	qtNodeSize   = 22
	qtNameHeader = 6
	qtDeflated   = 1
	qtFolder     = 2
	qtZstandard  = 4
	// qtLeastFiles is the fewest that identify their arrays.
	qtLeastFiles = 3
	// qtMostTrees bounds the searches for those arrays in one program, each of which may pass over all of it.
	qtMostTrees = 64
)

// qtResources lists the Qt bundles in a program's constants. A stripped program
// does not say where their arrays are, so they are found by their form.
func qtResources(constants blob) (resources []resource) {
	const root = "\x00\x00\x00\x00\x00\x02\x00\x00" // no name, a folder, and fewer than 65,536 children
	for at, trees := 0, 0; ; at++ {
		next := bytes.Index(constants[at:], []byte(root))
		if next < 0 || trees == qtMostTrees {
			return resources
		}
		at += next
		found, searched := qtBundle(constants, at)
		if resources = append(resources, found...); searched {
			trees++
		}
	}
}

// qtBundle lists the bundle whose tree starts there. searched says that it is a tree, whatever else was found.
func qtBundle(constants blob, tree int) (resources []resource, searched bool) {
	var files []blob
	nameOffsets, dataOffsets := map[int]bool{}, map[int]bool{}
	for i, count := 0, 1; i < count; i++ {
		node := constants.slice(tree+i*qtNodeSize, qtNodeSize)
		if node == nil || count > maxPictures {
			return nil, false
		}
		if i > 0 {
			nameOffsets[node.big(0, 4)] = true
		}
		if flags := node.big(4, 2); flags > qtZstandard {
			return nil, false
		} else if flags != qtFolder {
			files, dataOffsets[node.big(10, 4)] = append(files, node), true
		} else if children, first := node.big(6, 4), node.big(10, 4); first > i {
			count = max(count, first+children)
		} else {
			return nil, false
		}
	}
	// The arrays lie side by side, in an order that the compiler chooses.
	nameStarts, dataStarts := slices.Sorted(maps.Keys(nameOffsets)), slices.Sorted(maps.Keys(dataOffsets))
	if len(dataStarts) < qtLeastFiles || len(nameStarts) < qtLeastFiles || nameStarts[0] != 0 || dataStarts[0] != 0 || slices.Max(nameStarts) > len(nameStarts)*longestName {
		return nil, false
	}
	reach := (len(nameStarts)+len(files))*(qtNodeSize+longestName) + maxFileBytes
	names := findRecords(constants, tree, reach, nameStarts, func(b blob, at int) int { return qtNameHeader + 2*b.big(at, 2) })
	if names == nil {
		return nil, true
	}
	contents := findRecords(constants, tree, reach+slices.Max(dataStarts), dataStarts, func(b blob, at int) int { return 4 + b.big(at, 4) })
	if contents == nil {
		return nil, true
	}
	for _, node := range files {
		nameAt, dataAt := node.big(0, 4), node.big(10, 4)
		name := make([]uint16, min(names.big(nameAt, 2), longestName/2))
		for i := range name {
			name[i] = uint16(names.big(nameAt+qtNameHeader+2*i, 2))
		}
		switch data := contents.slice(dataAt+4, contents.big(dataAt, 4)); node.big(4, 2) {
		case 0:
			resources = append(resources, data.resource(string(utf16.Decode(name)), stored))
		case qtDeflated: // its size comes first
			resources = append(resources, data.slice(4, len(data)-4).resource(string(utf16.Decode(name)), deflated))
		case qtZstandard:
			resources = append(resources, data.resource(string(utf16.Decode(name)), zstandard))
		}
	}
	return resources, true
}

// findRecords returns b from the place, the nearest to near, where records
// follow each other at just those starts. It returns nil if there is none within reach.
func findRecords(b blob, near, reach int, starts []int, sizeAt func(b blob, at int) int) blob {
	chained := func(base int) bool {
		for i, start := range starts[1:] {
			if sizeAt(b, base+starts[i]) != start-starts[i] {
				return false
			}
		}
		return base >= 0
	}
	for away := 1; away <= min(reach, len(b)); away++ {
		for _, base := range [2]int{near + away, near - away} {
			if chained(base) {
				return b[base:]
			}
		}
	}
	return nil
}
