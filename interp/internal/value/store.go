package value

import (
	"bytes"
	"hash/maphash"
	"math"

	"github.com/sgl/sgl/interp/internal/meter"
)

var hashSeed = maphash.MakeSeed()

// A Store numbers byte strings 0, 1, 2, ... in the order in which they are added.
// It holds no pointers, so the garbage collector never walks it. The zero Store is empty.
type Store struct {
	data  []byte
	ends  []int    // string i is data[ends[i]:ends[i+1]]
	slots []uint64 // open addressing: half of the hash above, the number plus 1 below
}

// Len returns the number of strings.
func (s *Store) Len() int { return max(len(s.ends)-1, 0) }

// Bytes returns the memory that the store takes.
func (s *Store) Bytes() int64 { return int64(cap(s.data) + 8*cap(s.ends) + 8*len(s.slots)) }

// At returns string id, which the caller must not change.
func (s *Store) At(id int64) []byte { return s.data[s.ends[id]:s.ends[id+1]] }

// Find returns the number of key, if it has one.
func (s *Store) Find(key []byte) (int64, bool) {
	if s.slots == nil {
		return 0, false
	}
	slot := *s.probe(key, maphash.Bytes(hashSeed, key)>>32)
	return int64(uint32(slot)) - 1, slot != 0
}

// Add returns the number of key, and whether it is new.
func (s *Store) Add(m *meter.Meter, key []byte) (int64, bool) {
	if 2*len(s.ends) >= len(s.slots) {
		s.grow(m)
	}
	hash := maphash.Bytes(hashSeed, key) >> 32
	slot := s.probe(key, hash)
	if *slot != 0 {
		return int64(uint32(*slot)) - 1, false
	}
	s.data, s.ends = meter.Grow(m, s.data, len(key)), meter.Grow(m, s.ends, 1)
	s.data = append(s.data, key...)
	s.ends = append(s.ends, len(s.data))
	*slot = hash<<32 | uint64(s.Len())
	return int64(s.Len() - 1), true
}

// probe returns the slot that holds key, or the empty one where it belongs.
func (s *Store) probe(key []byte, hash uint64) *uint64 {
	mask := uint64(len(s.slots) - 1)
	for i := hash; ; i++ {
		slot := &s.slots[i&mask]
		if *slot == 0 || *slot>>32 == hash && bytes.Equal(s.At(int64(uint32(*slot))-1), key) {
			return slot
		}
	}
}

func (s *Store) grow(m *meter.Meter) {
	if len(s.ends) >= math.MaxInt32/2 {
		m.Refuse("there are over %d different states", len(s.ends)-1)
	}
	slots := meter.Make[uint64](m, max(8, 2*len(s.slots)))
	mask := uint64(len(slots) - 1)
	for n, slot := range s.slots {
		if n%1024 == 1023 {
			m.Spend(256)
		}
		if slot != 0 {
			i := slot >> 32
			for slots[i&mask] != 0 {
				i++
			}
			slots[i&mask] = slot
		}
	}
	if s.slots = slots; s.ends == nil {
		s.ends = []int{0}
	}
}
