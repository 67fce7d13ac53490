//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is plainGains of gains.go. A Vector is four registers, and a window's sums are in Y0 to Y3.

#define SCORER  DI
#define BOARD   SI
#define BIASES  R8
#define ONBOARD R9
#define MOVES   R10
#define WINDOWS R11
#define VECTORS R12
#define TOKENS  R13
#define SCRATCH R14
#define ZERO    Y14

#define VECTOR 128 // bytes
#define SHIFT  7   // to multiply by that

// The scratch has each window's sums, and after them its output before any move.
#define BEFORE (const_nearWindows*VECTOR)

#define LOAD(base, index) \
	VMOVDQU 0(base)(index*1), Y0;  \
	VMOVDQU 32(base)(index*1), Y1; \
	VMOVDQU 64(base)(index*1), Y2; \
	VMOVDQU 96(base)(index*1), Y3

#define STORE(base, index) \
	VMOVDQU Y0, 0(base)(index*1);  \
	VMOVDQU Y1, 32(base)(index*1); \
	VMOVDQU Y2, 64(base)(index*1); \
	VMOVDQU Y3, 96(base)(index*1)

#define APPLY(operation, offset, base, index) \
	operation (offset+0)(base)(index*1), Y0, Y0;  \
	operation (offset+32)(base)(index*1), Y1, Y1; \
	operation (offset+64)(base)(index*1), Y2, Y2; \
	operation (offset+96)(base)(index*1), Y3, Y3

// ADD_CELL adds the vector of a cell near the one that CX points to.
#define ADD_CELL(column, position) \
	MOVWLZX (2*column)(CX), BX; \
	MOVL    (TOKENS)(BX*4), BX; \
	APPLY(VPADDW, position*VECTOR, VECTORS, BX)

#define SQUARE(sums) \
	VPMAXSW  ZERO, sums, sums; \
	VPMADDWD sums, sums, sums

// OUTPUT leaves eight parts of the window's score in Y0. The upper four count against it.
#define OUTPUT \
	SQUARE(Y0);        \
	SQUARE(Y1);        \
	SQUARE(Y2);        \
	SQUARE(Y3);        \
	VPADDD Y1, Y0, Y0; \
	VPADDD Y3, Y2, Y2; \
	VPADDD Y2, Y0, Y0

// NEXT takes the lowest bit from a set, and says whether any is left.
#define NEXT(set) \
	LEAL -1(set), BX; \
	ANDL BX, set

TEXT ·gainsAVX2(SB), 0, $4096-48
	MOVQ  s+0(FP), SCORER
	MOVQ  vectors+8(FP), VECTORS
	MOVQ  board+16(FP), BOARD
	MOVQ  biases+24(FP), BIASES
	MOVL  onBoard+32(FP), ONBOARD
	MOVL  moves+36(FP), MOVES
	MOVQ  Scorer_tokens(SCORER), TOKENS
	LEAQ  63(SP), SCRATCH
	ANDQ  $~63, SCRATCH
	MOVQ  (Scorer_Layout+Layout_Stride)(SCORER), DX
	ADDQ  DX, DX
	MOVL  Scorer_changed(SCORER)(MOVES*4), WINDOWS
	ANDL  ONBOARD, WINDOWS
	JZ    done
	VPXOR ZERO, ZERO, ZERO

sumWindow:
	TZCNTL  WINDOWS, AX // which a processor without it runs as BSF, with the same result
	MOVLQSX Scorer_centres(SCORER)(AX*4), BX
	LEAQ    (BOARD)(BX*2), CX
	SHLQ    $SHIFT, BX
	LOAD(BIASES, BX)
	SUBQ    DX, CX
	ADD_CELL(-1, 0)
	ADD_CELL(0, 1)
	ADD_CELL(1, 2)
	ADDQ    DX, CX
	ADD_CELL(-1, 3)
	ADD_CELL(0, 4)
	ADD_CELL(1, 5)
	ADDQ    DX, CX
	ADD_CELL(-1, 6)
	ADD_CELL(0, 7)
	ADD_CELL(1, 8)
	SHLL    $5, AX
	LEAL    (AX*4), BX
	STORE(SCRATCH, BX)
	OUTPUT
	VMOVDQU Y0, BEFORE(SCRATCH)(AX*1)
	NEXT(WINDOWS)
	JNZ     sumWindow

// The biases are done with, so their register now points to the move's slide.
#define SLIDE    R8
#define LEAVING  CX
#define ENTERING DX
#define GAIN     Y4

move:
	TZCNTL  MOVES, AX
	IMUL3Q  $slide__size, AX, SLIDE
	LEAQ    Scorer_slides(SCORER)(SLIDE*1), SLIDE
	MOVQ    (Scorer_Layout+Layout_PlaceStep)(SCORER)(AX*8), BX
	MOVWLZX (BOARD)(BX*2), BX
	MOVL    (TOKENS)(BX*4), LEAVING
	ADDW    (Scorer_Layout+Layout_WayStep)(SCORER)(AX*2), BX
	MOVL    (TOKENS)(BX*4), ENTERING
	ADDQ    VECTORS, LEAVING
	ADDQ    VECTORS, ENTERING
	XORL    BX, BX
	BTSL    AX, BX
	MOVL    Scorer_changed(SCORER)(BX*4), WINDOWS
	ANDL    ONBOARD, WINDOWS
	VPXOR   GAIN, GAIN, GAIN

changeWindow:
	TZCNTL  WINDOWS, AX
	MOVL    AX, BX
	SHLL    $SHIFT, BX
	LOAD(SCRATCH, BX)
	MOVBLZX slide_enters(SLIDE)(AX*1), BX
	SHLL    $SHIFT, BX
	APPLY(VPADDW, 0, ENTERING, BX)
	MOVBLZX slide_leaves(SLIDE)(AX*1), BX
	SHLL    $SHIFT, BX
	APPLY(VPSUBW, 0, LEAVING, BX)
	OUTPUT
	SHLL    $5, AX
	VPSUBD  BEFORE(SCRATCH)(AX*1), Y0, Y0
	VPADDD  Y0, GAIN, GAIN
	NEXT(WINDOWS)
	JNZ     changeWindow

	// Take the upper half from the lower, and add up what is left.
	VEXTRACTI128 $1, GAIN, X0
	VPSUBD       X0, X4, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	TZCNTL       MOVES, AX
	MOVQ         gains+40(FP), BX
	VMOVD        X0, (BX)(AX*4)
	NEXT(MOVES)
	JNZ          move
	VZEROUPPER

done:
	RET
