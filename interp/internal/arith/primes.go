package arith

import (
	"math/bits"
	"slices"

	"github.com/sgl/sgl/interp/internal/meter"
)

const (
	sieveLimit   = 1 << 27 // two bytes for each odd number below it
	sievePerCall = 64      // how many sieved numbers one slow call pays for
	blockSize    = 2048    // numbers whose divisors are sieved together
)

// Primes answers questions about factors. It factors each number by itself until
// it has been asked often enough to pay for a sieve.
type Primes struct {
	meter     *meter.Meter
	least     []uint16 // for 2i+1: its least prime factor, or 0 if it has none below itself
	slowCalls int64

	// The divisors of first+i are block[starts[i]:starts[i+1]].
	first, previous, streak int64
	starts                  []int32
	block                   []int64
}

// NewPrimes returns a Primes that has sieved nothing yet.
func NewPrimes(m *meter.Meter) *Primes { return &Primes{meter: m} }

// sieved reports whether the sieve covers n, after growing it if that has been paid for.
func (p *Primes) sieved(n int64) bool {
	if n < 2*int64(len(p.least)) {
		return true
	}
	p.slowCalls++
	if n >= min(sieveLimit, p.slowCalls*sievePerCall, p.meter.Limit()/16) {
		return false
	}
	least := meter.Make[uint16](p.meter, int(n)+1)
	for q := 3; q*q < 2*len(least); q += 2 {
		if least[q/2] != 0 {
			continue
		}
		p.meter.Spend(len(least) / q / 4)
		for i := q * q / 2; i < len(least); i += q {
			if least[i] == 0 {
				least[i] = uint16(q)
			}
		}
	}
	p.least = least
	return true
}

// IsPrime reports whether n is prime.
func (p *Primes) IsPrime(n int64) bool {
	if n < 3 || n%2 == 0 {
		return n == 2
	}
	if p.sieved(n) {
		return p.least[n/2] == 0
	}
	p.meter.Spend(32)
	return millerRabin(uint64(n))
}

// UpTo returns the primes up to n, ascending.
func (p *Primes) UpTo(n int64) []int64 {
	if n < 2 {
		return nil
	}
	composite := meter.Make[bool](p.meter, int(n/2+n%2))
	found := []int64{2}
	for i := 1; i < len(composite); i++ {
		p.meter.Tick()
		if composite[i] {
			continue
		}
		q := 2*i + 1
		found = append(meter.Grow(p.meter, found, 1), int64(q))
		for j := min(q, 1<<30) * q / 2; j < len(composite); j += q {
			p.meter.Tick()
			composite[j] = true
		}
	}
	return found
}

// Factors returns the prime factors of n >= 1, ascending, with repeats.
func (p *Primes) Factors(n int64) []int64 {
	factors := make([]int64, 0, 8)
	for ; n%2 == 0; n /= 2 {
		factors = append(factors, 2)
	}
	if !p.sieved(n) {
		for q := int64(3); q < 200 && q*q <= n; q += 2 {
			for ; n%q == 0; n /= q {
				factors = append(factors, q)
			}
		}
		factors = p.split(uint64(n), factors)
		slices.Sort(factors)
		return factors
	}
	for n > 1 {
		q := int64(p.least[n/2])
		if q == 0 {
			q = n
		}
		factors, n = append(factors, q), n/q
	}
	return factors
}

// split appends the prime factors of the odd number n, by Pollard's rho.
func (p *Primes) split(n uint64, factors []int64) []int64 {
	if n == 1 {
		return factors
	}
	if p.meter.Spend(32); millerRabin(n) {
		return append(factors, int64(n))
	}
	for offset := uint64(1); ; offset++ {
		next := func(x uint64) uint64 { return (mulMod(x, x, n) + offset) % n }
		slow, fast, divisor := uint64(2), uint64(2), uint64(1)
		// Differences are multiplied to share a gcd; if that finds every factor at once, fewer are next time.
		for group := max(1, 64>>(2*(offset-1))); divisor == 1; {
			p.meter.Spend(4 * group)
			product := uint64(1)
			for range group {
				slow, fast = next(slow), next(next(fast))
				product = mulMod(product, max(slow, fast)-min(slow, fast), n)
			}
			divisor = GCD(product, n)
		}
		if divisor != n {
			return p.split(n/divisor, p.split(divisor, factors))
		}
	}
}

// Divisors returns the divisors of n >= 1, ascending. The caller must not change them.
func (p *Primes) Divisors(n int64) []int64 {
	if n == p.previous+1 {
		p.streak++
	} else if n != p.previous {
		p.streak = 0
	}
	p.previous = n
	if i := n - p.first; i < 0 || i >= int64(len(p.starts))-1 {
		if p.streak < blockSize/8 || n > 1<<32 {
			return p.divisorsFromFactors(n)
		}
		p.sieveBlock(n)
	}
	start, end := p.starts[n-p.first], p.starts[n-p.first+1]
	return p.block[start:end:end]
}

func (p *Primes) divisorsFromFactors(n int64) []int64 {
	divisors := append(make([]int64, 0, 16), 1)
	factors, added := p.Factors(n), 0
	for i, q := range factors {
		if i == 0 || q != factors[i-1] {
			added = len(divisors)
		}
		for _, d := range divisors[len(divisors)-added:] {
			divisors = append(divisors, d*q)
		}
	}
	p.meter.Spend(len(divisors))
	slices.Sort(divisors)
	return divisors
}

// sieveBlock lists the divisors of the numbers from first on. Each divisor up to
// the square root fills its list from the front, and its cofactor from the back.
func (p *Primes) sieveBlock(first int64) {
	root := Sqrt(first + blockSize - 1)
	p.meter.Spend(int(root) + 8*blockSize)
	starts := make([]int32, blockSize+1)
	for d := int64(1); d <= root; d++ {
		q := max(d, (first+d-1)/d)
		if q == d {
			starts[d*d-first+1]--
		}
		for i := d*q - first; i < blockSize; i += d {
			starts[i+1] += 2
		}
	}
	for i := range blockSize {
		starts[i+1] += starts[i]
	}
	block := make([]int64, starts[blockSize])
	var filled [blockSize]int32
	for d := int64(1); d <= root; d++ {
		q := max(d, (first+d-1)/d)
		for i := d*q - first; i < blockSize; i, q = i+d, q+1 {
			block[starts[i]+filled[i]] = d
			filled[i]++
			block[starts[i+1]-filled[i]] = q
		}
	}
	p.first, p.starts, p.block = first, starts, block
}

func mulMod(a, b, n uint64) uint64 {
	high, low := bits.Mul64(a, b)
	_, rest := bits.Div64(high, low, n)
	return rest
}

// millerRabin tests an odd n >= 3. The first twelve primes, as bases, make it exact for 64 bits.
func millerRabin(n uint64) bool {
	bases := []uint64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}
	if n < 3_215_031_751 {
		bases = bases[:4]
	}
	twos := bits.TrailingZeros64(n - 1)
	for _, base := range bases {
		if n%base == 0 {
			return n == base
		}
		x := uint64(1)
		for exponent := (n - 1) >> twos; exponent > 0; exponent >>= 1 {
			if exponent&1 == 1 {
				x = mulMod(x, base, n)
			}
			base = mulMod(base, base, n)
		}
		if x == 1 {
			continue
		}
		for i := 1; i < twos && x != n-1; i++ {
			x = mulMod(x, x, n)
		}
		if x != n-1 {
			return false
		}
	}
	return true
}
