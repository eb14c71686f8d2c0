package interp_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/sgl/sgl/interp"
	"github.com/sgl/sgl/lang/source"
)

func Example() {
	const rules = `
game Lasker {
    state n
    move take for k in 1..n -> Lasker(n - k)
    split cut for a in 1..n / 2 -> Lasker(a), Lasker(n - a)
}
print([sg(Lasker(n)) for n in 0..8])`

	ctx := context.Background()
	session := interp.New(interp.Options{Stdout: os.Stdout})
	if err := session.Run(ctx, &source.File{Name: "lasker.sgl", Text: rules}); err != nil {
		log.Fatal(err)
	}
	value, err := session.Eval(ctx, "sg(Lasker(3) + Nim(1))")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(value.Int())
	// Output:
	// [0, 1, 2, 4, 3, 5, 6, 8, 7]
	// 5 true
}

// A context stops a call, and the session goes on.
func ExampleSession_Eval_timeout() {
	session := interp.New(interp.Options{})
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	_, err := session.Eval(ctx, "count(is_prime(n) for n in 1..1e18)")
	fmt.Println(errors.Is(err, context.DeadlineExceeded))

	fmt.Println(session.Eval(context.Background(), "best(Nim(3) + Nim(5))"))
	// Output:
	// true
	// Nim(3) + Nim(3) <nil>
}
