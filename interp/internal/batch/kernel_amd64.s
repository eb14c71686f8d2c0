//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each loop works on four lanes at a time, and runs at least once.

#define PICK(kernel, label) CMPQ AX, $kernel; JEQ label
#define LOAD VMOVDQU (SI), Y0; VMOVDQU (DX), Y1; ADDQ R8, SI; ADDQ R9, DX
#define STORE(label) VMOVDQU Y0, (DI); ADDQ $32, DI; SUBQ $4, CX; JG label; VZEROUPPER; RET

// func combineAVX2(k int, to, a, b *[lanes]int64, stepA, stepB, live int)
TEXT ·combineAVX2(SB), NOSPLIT, $0-56
	MOVQ k+0(FP), AX
	MOVQ to+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), DX
	MOVQ stepA+32(FP), R8
	MOVQ stepB+40(FP), R9
	MOVQ live+48(FP), CX
	VPCMPEQQ Y7, Y7, Y7
	VPSRLQ $63, Y7, Y7 // 1 in each lane
	PICK(const_subtractKernel, subtract)
	PICK(const_andKernel, and)
	PICK(const_orKernel, or)
	PICK(const_xorKernel, xor)
	PICK(const_shiftLeftKernel, shiftLeft)
	PICK(const_shiftRightKernel, shiftRight)
	PICK(const_multiplyNarrowKernel, multiplyNarrow)
	PICK(const_equalKernel, equal)
	PICK(const_unequalKernel, unequal)
	PICK(const_greaterKernel, greater)
	PICK(const_atLeastKernel, atLeast)
	PICK(const_minKernel, min)
	PICK(const_maxKernel, max)

add:
	LOAD
	VPADDQ Y1, Y0, Y0
	STORE(add)

subtract:
	LOAD
	VPSUBQ Y1, Y0, Y0
	STORE(subtract)

and:
	LOAD
	VPAND Y1, Y0, Y0
	STORE(and)

or:
	LOAD
	VPOR Y1, Y0, Y0
	STORE(or)

xor:
	LOAD
	VPXOR Y1, Y0, Y0
	STORE(xor)

shiftLeft:
	LOAD
	VPSLLVQ Y1, Y0, Y0
	STORE(shiftLeft)

shiftRight:
	LOAD
	VPSRLVQ Y1, Y0, Y0
	STORE(shiftRight)

multiplyNarrow:
	LOAD
	VPMULDQ Y1, Y0, Y0
	STORE(multiplyNarrow)

equal:
	LOAD
	VPCMPEQQ Y1, Y0, Y0
	VPAND Y7, Y0, Y0
	STORE(equal)

unequal:
	LOAD
	VPCMPEQQ Y1, Y0, Y0
	VPANDN Y7, Y0, Y0
	STORE(unequal)

greater:
	LOAD
	VPCMPGTQ Y1, Y0, Y0
	VPAND Y7, Y0, Y0
	STORE(greater)

atLeast:
	LOAD
	VPCMPGTQ Y0, Y1, Y0
	VPANDN Y7, Y0, Y0
	STORE(atLeast)

min:
	LOAD
	VPCMPGTQ Y1, Y0, Y2
	VPBLENDVB Y2, Y1, Y0, Y0
	STORE(min)

max:
	LOAD
	VPCMPGTQ Y1, Y0, Y2
	VPBLENDVB Y2, Y0, Y1, Y0
	STORE(max)

// func divideAVX2(to, from *[lanes]int64, live int, d *divisor, remainder bool)
TEXT ·divideAVX2(SB), NOSPLIT, $0-33
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ live+16(FP), CX
	MOVQ d+24(FP), AX
	VPBROADCASTQ divisor_value(AX), Y4
	VPBROADCASTQ divisor_multiplier(AX), Y5
	VPBROADCASTQ divisor_shift(AX), Y6
	CMPB remainder+32(FP), $0
	JNE rest

quotient:
	VPMULUDQ (SI), Y5, Y0
	VPSRLVQ Y6, Y0, Y0
	ADDQ $32, SI
	STORE(quotient)

rest:
	VMOVDQU (SI), Y1
	VPMULUDQ Y1, Y5, Y0
	VPSRLVQ Y6, Y0, Y0
	VPMULUDQ Y4, Y0, Y0
	VPSUBQ Y0, Y1, Y0
	ADDQ $32, SI
	STORE(rest)

// func countAVX2(to *[lanes]int64, live int, first, step int64)
TEXT ·countAVX2(SB), NOSPLIT, $0-32
	MOVQ to+0(FP), DI
	MOVQ live+8(FP), CX
	VPBROADCASTQ first+16(FP), Y0
	VPBROADCASTQ step+24(FP), Y1
	VPXOR Y3, Y3, Y3
	VPBLENDD $0xCC, Y1, Y3, Y2 // 0, step, 0, step
	VPADDQ Y2, Y0, Y0
	VPADDQ Y1, Y1, Y1
	VPBLENDD $0xF0, Y1, Y3, Y2 // 0, 0, 2 step, 2 step
	VPADDQ Y2, Y0, Y0
	VPADDQ Y1, Y1, Y1
	VPSUBQ Y1, Y0, Y0

next:
	VPADDQ Y1, Y0, Y0
	STORE(next)

// func packAVX2(register, keep *[lanes]int64, live int, orders *[16][8]int32) int
TEXT ·packAVX2(SB), NOSPLIT, $0-40
	MOVQ register+0(FP), SI
	MOVQ keep+8(FP), DX
	MOVQ live+16(FP), CX
	MOVQ orders+24(FP), R8
	XORQ AX, AX
	XORQ BX, BX

next:
	VMOVDQU (DX)(BX*8), Y0
	VPSLLQ $63, Y0, Y0
	VMOVMSKPD Y0, R9
	POPCNTL R9, R10
	SHLQ $5, R9
	VMOVDQU (R8)(R9*1), Y1
	VPERMD (SI)(BX*8), Y1, Y0
	VMOVDQU Y0, (SI)(AX*8)
	ADDQ R10, AX
	ADDQ $4, BX
	CMPQ BX, CX
	JL next
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET
