//go:build !purego

#include "textflag.h"

// This is the AVX2 version of addWindowGradientGeneric in window.go. A vector fills Y0 to Y7.

#define VECTOR_SHIFT 8 // log2 of the bytes in a vector

// FOR_EACH expands step once for each register, passing the register's byte offset in the vector and
// the scale for its eight units: Y14 if their sign is positive, and Y15 if it is negative.
#define FOR_EACH(step) \
	step(Y0, 0, Y14);   \
	step(Y1, 32, Y15);  \
	step(Y2, 64, Y14);  \
	step(Y3, 96, Y15);  \
	step(Y4, 128, Y14); \
	step(Y5, 160, Y15); \
	step(Y6, 192, Y14); \
	step(Y7, 224, Y15)

// AX is the byte offset of the current row. DERIVATIVE needs Y13 to be zero, and SCATTER overwrites it.
#define CLEAR(sums, offset, scale) VXORPS sums, sums, sums
#define GATHER(sums, offset, scale) VADDPS offset(SI)(AX*1), sums, sums
#define DERIVATIVE(sums, offset, scale) VMAXPS Y13, sums, sums; VMULPS scale, sums, sums
#define SCATTER(sums, offset, scale) VADDPS offset(DI)(AX*1), sums, Y13; VMOVUPS Y13, offset(DI)(AX*1)

// func addWindowGradientAVX2(gradient, weights *matrix, rows []int, positiveScale, negativeScale float32)
TEXT ·addWindowGradientAVX2(SB), NOSPLIT, $0-48
	MOVQ         gradient+0(FP), DI
	MOVQ         weights+8(FP), SI
	MOVQ         rows_base+16(FP), BX
	MOVQ         rows_len+24(FP), DX
	VBROADCASTSS positiveScale+40(FP), Y14
	VBROADCASTSS negativeScale+44(FP), Y15
	VXORPS       Y13, Y13, Y13
	FOR_EACH(CLEAR)
	XORL         CX, CX

// Sum the rows of the weights.
gather:
	MOVQ (BX)(CX*8), AX
	SHLQ $VECTOR_SHIFT, AX
	FOR_EACH(GATHER)
	INCQ CX
	CMPQ CX, DX
	JLT  gather
	FOR_EACH(DERIVATIVE)

// Add the units' derivatives to the same rows of the gradient.
scatter:
	MOVQ -8(BX)(CX*8), AX
	SHLQ $VECTOR_SHIFT, AX
	FOR_EACH(SCATTER)
	DECQ CX
	JNZ  scatter
	VZEROUPPER
	RET
