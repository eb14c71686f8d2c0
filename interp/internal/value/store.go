package value

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/sgl/sgl/interp/internal/meter"
)

var (
	hashSeed = maphash.MakeSeed()
	hashKeys = [2]uint64{rand.Uint64(), rand.Uint64()}
)

// hashOf hashes the short keys that most states are by one multiplication, which takes a third of the time of a call to maphash.
func hashOf(key []byte) uint64 {
	var a, b uint64
	switch n := len(key); {
	case n > 16 || n < 4:
		return maphash.Bytes(hashSeed, key)
	case n >= 8:
		a, b = binary.LittleEndian.Uint64(key), binary.LittleEndian.Uint64(key[n-8:])
	default:
		a, b = uint64(binary.LittleEndian.Uint32(key)), uint64(binary.LittleEndian.Uint32(key[n-4:]))
	}
	high, low := bits.Mul64(a^hashKeys[0], b^hashKeys[1]+uint64(len(key)))
	high, low = bits.Mul64(high^low, 0x9E3779B97F4A7C15)
	return high ^ low
}

// A Store numbers byte strings 0, 1, 2, ... in the order in which they are added.
// It holds no pointers, so the garbage collector never walks it. The zero Store is empty.
type Store struct {
	// data has a record for each string: its number in four bytes, its length, and itself.
	// So a lookup reads one slot and one record, and memory is slow enough for that to be most of its cost.
	data   []byte
	starts []int
	slots  []uint64 // open addressing: some of the hash above, where the record starts plus 1 below

	touched byte // keeps the compiler from dropping reads that only fill the cache
}

const startBits = 40

// Len returns the number of strings.
func (s *Store) Len() int { return len(s.starts) }

// Bytes returns the memory that the store takes.
func (s *Store) Bytes() int64 { return int64(cap(s.data) + 8*cap(s.starts) + 8*len(s.slots)) }

// At returns string id, which the caller must not change.
func (s *Store) At(id int64) []byte { return s.text(s.starts[id]) }

func (s *Store) text(start int) []byte {
	if length := int(s.data[start+4]); length < 0x80 {
		return s.data[start+5 : start+5+length]
	}
	return s.longText(start)
}

func (s *Store) longText(start int) []byte {
	length, rest := UnpackInt(s.data[start+4:])
	return rest[:length]
}

// Find returns the number of key, if it has one.
func (s *Store) Find(key []byte) (int64, bool) {
	if s.slots == nil {
		return 0, false
	}
	_, id := s.probe(key, hashOf(key))
	return id, id >= 0
}

// FindAll is Find for the keys data[ends[i]:ends[i+1]]. It sets ids[i] to -1 for one that has no number.
// It goes through them in rounds, so that the processor can wait for all their reads at once.
func (s *Store) FindAll(data []byte, ends []int, ids []int64) {
	if s.slots == nil {
		s.slots = make([]uint64, 8)
	}
	for i := range ids {
		ids[i] = int64(hashOf(data[ends[i]:ends[i+1]]))
	}
	mask, touched := int64(len(s.slots)-1), byte(0)
	for _, hash := range ids {
		if start := s.slots[hash&mask] & (1<<startBits - 1); start < uint64(len(s.data)) {
			touched += s.data[start]
		}
	}
	s.touched = touched
	for i, hash := range ids {
		_, ids[i] = s.probe(data[ends[i]:ends[i+1]], uint64(hash))
	}
}

// Add returns the number of key, and whether it is new.
func (s *Store) Add(m *meter.Meter, key []byte) (int64, bool) {
	if 4*len(s.starts) >= 3*len(s.slots) {
		s.grow(m)
	}
	hash := hashOf(key)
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
		if (*slot^hash)>>startBits != 0 {
			continue
		}
		if start := int(*slot&(1<<startBits-1)) - 1; string(s.text(start)) == string(key) {
			return slot, int64(binary.LittleEndian.Uint32(s.data[start:]))
		}
	}
}

func (s *Store) grow(m *meter.Meter) {
	if len(s.starts) >= math.MaxInt32/2 {
		m.Refuse("there are over %d different states", len(s.starts))
	}
	slots := meter.Make[uint64](m, max(8, 2*len(s.slots)))
	mask := uint64(len(slots) - 1)
	for _, start := range s.starts {
		key := s.text(start)
		m.Spend(1 + len(key)/64)
		hash := hashOf(key)
		i := hash
		for slots[i&mask] != 0 {
			i++
		}
		slots[i&mask] = newSlot(hash, start)
	}
	s.slots = slots
}
