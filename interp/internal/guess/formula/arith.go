package formula

import (
	"math"
	"math/bits"

	"github.com/sgl/sgl/interp/internal/arith"
	"github.com/sgl/sgl/lang/ir"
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
	Div: divide, Mod: modulo, Nimmul: nimmul,
	Add:    func(a, b int64) int64 { return checked(arith.Add(a, b)) },
	Sub:    func(a, b int64) int64 { return checked(arith.Sub(a, b)) },
	Mul:    func(a, b int64) int64 { return checked(arith.Mul(a, b)) },
	Shl:    func(a, b int64) int64 { return checked(arith.Apply(ir.Shl, a, b)) },
	Shr:    func(a, b int64) int64 { return checked(arith.Apply(ir.Shr, a, b)) },
	Gcd:    func(a, b int64) int64 { return int64(arith.GCD(arith.Magnitude(a), arith.Magnitude(b))) },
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
	IsPrime:  isPrime,
	Isqrt:    func(a int64) int64 { return checked(arith.Sqrt(max(a, 0)), a >= 0) },
	Neg:      func(a int64) int64 { return -a },
	Abs:      func(a int64) int64 { return max(a, -a) },
	Not:      func(a int64) int64 { return 1 - a },
	ToInt:    func(a int64) int64 { return a },
	Popcount: func(a int64) int64 { return checked(int64(bits.OnesCount64(uint64(a))), a >= 0) },
	Bitlen:   func(a int64) int64 { return checked(int64(bits.Len64(uint64(a))), a >= 0) },
	Ctz:      func(a int64) int64 { return checked(int64(bits.TrailingZeros64(uint64(a))), a > 0) },
}

// Truth is 1 for true and 0 for false.
func Truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func checked(n int64, ok bool) int64 {
	if !ok {
		return Undefined
	}
	return n
}

func divide(a, b int64) int64 {
	switch {
	case b == 0:
		return Undefined
	case uint64(a|b) <= math.MaxUint32: // much the faster division on many processors
		return int64(uint32(a) / uint32(b))
	}
	return arith.Div(a, b)
}

func modulo(a, b int64) int64 { return checked(a-divide(a, b)*b, b != 0) }

func nimmul(a, b int64) int64 {
	product := int64(arith.NimMul(uint64(a), uint64(b)))
	return checked(product, a|b|product >= 0)
}

// leastFactor returns the least prime factor of n, or Undefined if there is
// none or n is too large to try.
func leastFactor(n int64) int64 {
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
	return Truth(leastFactor(n) == n)
}
