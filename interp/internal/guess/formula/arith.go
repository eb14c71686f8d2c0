package formula

import (
	"math"
	"math/bits"
)

// Undefined stands for an error in the results of [Binary] and [Unary]. It is
// the least int, which a formula therefore never takes as a value.
const Undefined = math.MinInt64

// factorLimit bounds what is factored, as trial division is all there is here.
const factorLimit = 1 << 32

// Binary returns the function on integers that op stands for, or nil.
func Binary(op Op) func(a, b int64) int64 { return binaries[op] }

// Unary returns the function on an integer that op stands for, or nil.
func Unary(op Op) func(a int64) int64 { return unaries[op] }

var binaries = [Call + 1]func(a, b int64) int64{
	Add: add, Mul: multiply, Div: divide, Mod: modulo, Shl: shiftLeft, Shr: shiftRight, Gcd: gcd, Nimmul: nimmul,
	Sub:    func(a, b int64) int64 { return add(a, -b) },
	BitAnd: func(a, b int64) int64 { return a & b },
	BitOr:  func(a, b int64) int64 { return a | b },
	Xor:    func(a, b int64) int64 { return a ^ b },
	Min:    func(a, b int64) int64 { return min(a, b) },
	Max:    func(a, b int64) int64 { return max(a, b) },
	Eq:     func(a, b int64) int64 { return Truth(a == b) },
	Ne:     func(a, b int64) int64 { return Truth(a != b) },
	Lt:     func(a, b int64) int64 { return Truth(a < b) },
	Le:     func(a, b int64) int64 { return Truth(a <= b) },
	Gt:     func(a, b int64) int64 { return Truth(a > b) },
	Ge:     func(a, b int64) int64 { return Truth(a >= b) },
}

var unaries = [Call + 1]func(a int64) int64{
	Isqrt: isqrt, IsPrime: isPrime,
	Neg:      func(a int64) int64 { return -a },
	Abs:      func(a int64) int64 { return max(a, -a) },
	Not:      func(a int64) int64 { return 1 - a },
	ToInt:    func(a int64) int64 { return a },
	Popcount: func(a int64) int64 { return provided(a >= 0, bits.OnesCount64(uint64(a))) },
	Bitlen:   func(a int64) int64 { return provided(a >= 0, bits.Len64(uint64(a))) },
	Ctz:      func(a int64) int64 { return provided(a > 0, bits.TrailingZeros64(uint64(a))) },
}

// Truth is 1 for true and 0 for false.
func Truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func provided(ok bool, n int) int64 {
	if !ok {
		return Undefined
	}
	return int64(n)
}

func add(a, b int64) int64 {
	if sum := a + b; (sum > a) == (b > 0) {
		return sum
	}
	return Undefined
}

func multiply(a, b int64) int64 {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	if high != 0 || low > math.MaxInt64 {
		return Undefined
	}
	return a * b
}

func divide(a, b int64) int64 {
	switch {
	case b == 0:
		return Undefined
	case uint64(a|b) <= math.MaxUint32: // much the faster division on many processors
		return int64(uint32(a) / uint32(b))
	case a%b != 0 && (a < 0) != (b < 0):
		return a/b - 1
	}
	return a / b
}

func modulo(a, b int64) int64 {
	if b == 0 {
		return Undefined
	}
	return a - divide(a, b)*b
}

func shiftLeft(a, b int64) int64 {
	if b < 0 || a<<b>>b != a {
		return Undefined
	}
	return a << b
}

func shiftRight(a, b int64) int64 {
	if b < 0 {
		return Undefined
	}
	return a >> b
}

func gcd(a, b int64) int64 {
	a, b = max(a, -a), max(b, -b)
	for b != 0 {
		a, b = b, modulo(a, b)
	}
	return a
}

func isqrt(n int64) int64 {
	if n < 0 {
		return Undefined
	}
	root := uint64(math.Sqrt(float64(n))) + 1
	for root*root > uint64(n) {
		root--
	}
	return int64(root)
}

// LeastFactor returns the least prime factor of n, or Undefined if there is
// none or n is too large to try.
func LeastFactor(n int64) int64 {
	if n < 2 || n >= factorLimit {
		return Undefined
	}
	if n%2 == 0 {
		return 2
	}
	for d := int64(3); d*d <= n; d += 2 {
		if uint32(n)%uint32(d) == 0 {
			return d
		}
	}
	return n
}

func isPrime(n int64) int64 {
	if n >= factorLimit {
		return Undefined
	}
	return Truth(LeastFactor(n) == n)
}

func nimmul(a, b int64) int64 {
	if a < 0 || b < 0 {
		return Undefined
	}
	product := nimProduct(uint64(a), uint64(b))
	if product > math.MaxInt64 {
		return Undefined
	}
	return int64(product)
}

// nimProduct halves both factors at a Fermat power F, whose nim square is 3F/2.
func nimProduct(a, b uint64) uint64 {
	if a < 2 || b < 2 {
		return a * b
	}
	half := 1 << (bits.Len(uint(bits.Len64(a|b)-1)) - 1)
	a1, a0, b1, b0 := a>>half, a&(1<<half-1), b>>half, b&(1<<half-1)
	low := nimProduct(a0, b0)
	return (nimProduct(a0^a1, b0^b1)^low)<<half ^ low ^ nimProduct(nimProduct(a1, b1), 1<<(half-1))
}
