package value

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math"

	"github.com/sgl/sgl/interp/internal/meter"
)

var hashSeed = maphash.MakeSeed()

// A Store numbers byte strings 0, 1, 2, ... in the order in which they are added.
// It holds no pointers, so the garbage collector never walks it. The zero Store is empty.
type Store struct {
	// data has a record for each string: its number in four bytes, its length, and itself.
	// So a lookup reads one slot and one record, and memory is slow enough for that to be most of its cost.
	data   []byte
	starts []int
	slots  []uint64 // open addressing: some of the hash above, where the record starts plus 1 below
}

const startBits = 40

// Len returns the number of strings.
func (s *Store) Len() int { return len(s.starts) }

// Bytes returns the memory that the store takes.
func (s *Store) Bytes() int64 { return int64(cap(s.data) + 8*cap(s.starts) + 8*len(s.slots)) }

// At returns string id, which the caller must not change.
func (s *Store) At(id int64) []byte { return s.text(s.starts[id]) }

func (s *Store) text(start int) []byte {
	length, rest := UnpackInt(s.data[start+4:])
	return rest[:length]
}

// Find returns the number of key, if it has one.
func (s *Store) Find(key []byte) (int64, bool) {
	if s.slots == nil {
		return 0, false
	}
	_, id := s.probe(key, maphash.Bytes(hashSeed, key))
	return id, id >= 0
}

// Add returns the number of key, and whether it is new.
func (s *Store) Add(m *meter.Meter, key []byte) (int64, bool) {
	if 4*len(s.starts) >= 3*len(s.slots) {
		s.grow(m)
	}
	hash := maphash.Bytes(hashSeed, key)
	slot, id := s.probe(key, hash)
	if id >= 0 {
		return id, false
	}
	s.data, s.starts = meter.Grow(m, s.data, 4+binary.MaxVarintLen64+len(key)), meter.Grow(m, s.starts, 1)
	id, *slot = int64(len(s.starts)), newSlot(hash, len(s.data))
	s.starts = append(s.starts, len(s.data))
	s.data = append(PackInt(binary.LittleEndian.AppendUint32(s.data, uint32(id)), int64(len(key))), key...)
	return id, true
}

func newSlot(hash uint64, start int) uint64 { return hash>>startBits<<startBits | uint64(start+1) }

// probe returns the number of key, or else -1 and the empty slot where it belongs.
func (s *Store) probe(key []byte, hash uint64) (*uint64, int64) {
	mask := uint64(len(s.slots) - 1)
	for i := hash; ; i++ {
		slot := &s.slots[i&mask]
		if *slot == 0 {
			return slot, -1
		}
		if start := int(*slot&(1<<startBits-1)) - 1; (*slot^hash)>>startBits == 0 && bytes.Equal(s.text(start), key) {
			return slot, int64(binary.LittleEndian.Uint32(s.data[start:]))
		}
	}
}

func (s *Store) grow(m *meter.Meter) {
	if len(s.starts) >= math.MaxInt32/2 {
		m.Refuse("there are over %d different states", len(s.starts))
	}
	slots := meter.MakeScattered[uint64](m, max(8, 2*len(s.slots)))
	mask := uint64(len(slots) - 1)
	for _, start := range s.starts {
		key := s.text(start)
		m.Spend(1 + len(key)/64)
		hash := maphash.Bytes(hashSeed, key)
		i := hash
		for slots[i&mask] != 0 {
			i++
		}
		slots[i&mask] = newSlot(hash, start)
	}
	s.slots = slots
}
