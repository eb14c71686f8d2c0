package builtin

import (
	"math"
	"math/bits"

	"github.com/sgl/sgl/interp/internal/arith"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

func numberFuncs() []*Func {
	return []*Func{
		define("abs", "The absolute value.", "abs(-5)", func(c Call) value.Value {
			return c.fitting(arith.Magnitude(c.int(0)))
		}, "(x: int) -> int"),
		define("isqrt", "The square root of x >= 0, rounded down.", "isqrt(15)", func(c Call) value.Value {
			return value.Int(arith.Sqrt(c.natural(0)))
		}, "(x: int) -> int"),
		define("gcd", "The greatest common divisor, which is never negative.", "gcd(12, 18)", func(c Call) value.Value {
			return c.fitting(arith.GCD(arith.Magnitude(c.int(0)), arith.Magnitude(c.int(1))))
		}, "(a: int, b: int) -> int"),
		define("lcm", "The least common multiple, which is never negative.", "lcm(4, 6)", lcm, "(a: int, b: int) -> int"),
		define("popcount", "The number of binary ones in x >= 0.", "popcount(0b1011)", func(c Call) value.Value {
			return value.Int(int64(bits.OnesCount64(uint64(c.natural(0)))))
		}, "(x: int) -> int"),
		define("bitlen", "The number of binary digits of x >= 0; 0 has none.", "bitlen(8)", func(c Call) value.Value {
			return value.Int(int64(bits.Len64(uint64(c.natural(0)))))
		}, "(x: int) -> int"),
		define("ctz", "The number of binary zeros at the end of x >= 1.", "ctz(40)", func(c Call) value.Value {
			return value.Int(int64(bits.TrailingZeros64(uint64(c.atLeast(0, 1, "a number")))))
		}, "(x: int) -> int"),
		define("nimmul", "The nim product of two numbers that are not negative.", "nimmul(2, 3)", func(c Call) value.Value {
			c.Meter.Spend(16)
			return c.fitting(arith.NimMul(uint64(c.natural(0)), uint64(c.natural(1))))
		}, "(a: int, b: int) -> int"),
		define("is_prime", "Whether n is prime.", "is_prime(1e9 + 7)", func(c Call) value.Value {
			return value.Bool(c.Primes.IsPrime(c.int(0)))
		}, "(n: int) -> bool"),
		define("primes", "The primes up to n, ascending.", "primes(13)", func(c Call) value.Value {
			return intList(c.Primes.UpTo(c.int(0)))
		}, "(n: int) -> [int]"),
		define("divisors", "The divisors of n >= 1, ascending.", "divisors(12)", func(c Call) value.Value {
			return intList(c.Primes.Divisors(c.atLeast(0, 1, "a number")))
		}, "(n: int) -> [int]"),
		define("factors", "The prime factors of n >= 1, ascending, each as often as it divides n.", "factors(12)", func(c Call) value.Value {
			return intList(c.Primes.Factors(c.atLeast(0, 1, "a number")))
		}, "(n: int) -> [int]"),
		define("digits", "The digits of n >= 0, most significant first, in base 10 unless another is given.", "digits(6, base=2)", digits,
			"(n: int) -> [int]", "(n: int, base: int) -> [int]"),
	}
}

func (c Call) natural(i int) int64 { return c.atLeast(i, 0, "a number") }

// fitting returns a result that was worked out without a sign.
func (c Call) fitting(n uint64) value.Value {
	if n > math.MaxInt64 {
		c.fail("overflow: the result of %s does not fit in 64 bits", c.Expr.Builtin.Name)
	}
	return value.Int(int64(n))
}

func lcm(c Call) value.Value {
	a, b := arith.Magnitude(c.int(0)), arith.Magnitude(c.int(1))
	if a == 0 || b == 0 {
		return value.Int(0)
	}
	high, low := bits.Mul64(a/arith.GCD(a, b), b)
	if high != 0 {
		low = math.MaxUint64
	}
	return c.fitting(low)
}

func digits(c Call) value.Value {
	n, base := c.natural(0), int64(10)
	if len(c.Args) == 2 {
		base = c.atLeast(1, 2, "a base")
	}
	var room [63]int64
	first := len(room)
	for n > 0 || first == len(room) {
		if first--; base == 10 { // dividing by a constant is only a multiplication
			n, room[first] = n/10, n%10
		} else {
			n, room[first] = n/base, n%base
		}
	}
	all := value.Blank(c.Meter, ir.ListKind, len(room)-first)
	copy(all.Ints(), room[first:])
	return value.Of(all)
}
