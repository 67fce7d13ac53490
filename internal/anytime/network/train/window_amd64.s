//go:build !purego

#include "textflag.h"

#define SHIFT 8 // multiplies by the bytes of a vector

// EACH applies a step to each register of a vector, with its offset and the factor for its units.
#define EACH(step) \
	step(Y0, 0, Y14);   \
	step(Y1, 32, Y15);  \
	step(Y2, 64, Y14);  \
	step(Y3, 96, Y15);  \
	step(Y4, 128, Y14); \
	step(Y5, 160, Y15); \
	step(Y6, 192, Y14); \
	step(Y7, 224, Y15)

#define CLEAR(sums, offset, factor) VXORPS sums, sums, sums
#define GATHER(sums, offset, factor) VADDPS offset(SI)(AX*1), sums, sums
#define SLOPE(sums, offset, factor) VMAXPS Y13, sums, sums; VMULPS factor, sums, sums
#define SCATTER(sums, offset, factor) VADDPS offset(DI)(AX*1), sums, Y13; VMOVUPS Y13, offset(DI)(AX*1)

TEXT ·addWindowAVX2(SB), NOSPLIT, $0-48
	MOVQ         gradient+0(FP), DI
	MOVQ         w+8(FP), SI
	MOVQ         rows_base+16(FP), BX
	MOVQ         rows_len+24(FP), DX
	VBROADCASTSS adding+40(FP), Y14
	VBROADCASTSS taking+44(FP), Y15
	VXORPS       Y13, Y13, Y13
	EACH(CLEAR)
	XORL         CX, CX

gather:
	MOVQ (BX)(CX*8), AX
	SHLQ $SHIFT, AX
	EACH(GATHER)
	INCQ CX
	CMPQ CX, DX
	JLT  gather
	EACH(SLOPE)

scatter:
	MOVQ -8(BX)(CX*8), AX
	SHLQ $SHIFT, AX
	EACH(SCATTER)
	DECQ CX
	JNZ  scatter
	VZEROUPPER
	RET
