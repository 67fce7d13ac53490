//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "window_amd64.h"

// This is the AVX2 version of deltasGeneric in deltas.go.

#define SCORER  DI
#define BOARD   SI
#define BIASES  R8
#define ONBOARD R9
#define MOVES   R10
#define WINDOWS R11
#define SCRATCH R14

#define YMM_SHIFT 5 // log2 of the bytes in one register

// SCRATCH points to a 64-byte aligned area of the stack frame. It holds a Vector of hidden units for
// each nearby window. After those, at BEFORE, it holds each window's WINDOW_SCORE before any move.
#define BEFORE (const_nearbyWindows*VECTOR_BYTES)

#define STORE(base, index) \
	VMOVDQU Y0, 0(base)(index*1);  \
	VMOVDQU Y1, 32(base)(index*1); \
	VMOVDQU Y2, 64(base)(index*1); \
	VMOVDQU Y3, 96(base)(index*1)

// CLEAR_LOWEST clears the lowest bit of a set, and sets the zero flag if the set is then empty.
#define CLEAR_LOWEST(set) \
	LEAL -1(set), BX; \
	ANDL BX, set

// func deltasAssembly(s *Scorer, vectors *Vector, board *Offset, biases *Vector, onBoard windowSet, moves uint32, deltas *Deltas)
TEXT ·deltasAssembly(SB), 0, $4096-48
	MOVQ  s+0(FP), SCORER
	MOVQ  vectors+8(FP), VECTORS
	MOVQ  board+16(FP), BOARD
	MOVQ  biases+24(FP), BIASES
	MOVL  onBoard+32(FP), ONBOARD
	MOVL  moves+36(FP), MOVES
	MOVQ  Scorer_tokenStarts(SCORER), TOKENS
	LEAQ  63(SP), SCRATCH
	ANDQ  $~63, SCRATCH
	MOVQ  (Scorer_Layout+Layout_Stride)(SCORER), DX
	ADDQ  DX, DX // the stride in bytes
	MOVL  Scorer_changed(SCORER)(MOVES*4), WINDOWS
	ANDL  ONBOARD, WINDOWS
	JZ    done
	VPXOR ZERO, ZERO, ZERO

// Evaluate every window that any of the moves changes.
sumWindow:
	TZCNTL  WINDOWS, AX // without BMI1 this executes as BSF, which gives the same result
	MOVLQSX Scorer_centres(SCORER)(AX*4), BX
	LEAQ    (BOARD)(BX*2), CX
	SHLQ    $VECTOR_SHIFT, BX
	LOAD(BIASES, BX)
	ADD_CELLS(DX)
	SHLL    $YMM_SHIFT, AX
	LEAL    (AX*4), BX
	STORE(SCRATCH, BX)
	WINDOW_SCORE
	VMOVDQU Y5, BEFORE(SCRATCH)(AX*1)
	CLEAR_LOWEST(WINDOWS)
	JNZ     sumWindow

// The biases are no longer needed, so R8 now points to the current move's moveEffect.
#define EFFECT   R8
#define LEAVING  CX
#define ENTERING DX
#define DELTA    Y4

// For each move, evaluate its windows again with the moved tile's vector replaced.
move:
	TZCNTL  MOVES, AX
	IMUL3Q  $moveEffect__size, AX, EFFECT
	LEAQ    Scorer_effects(SCORER)(EFFECT*1), EFFECT
	MOVQ    (Scorer_Layout+Layout_PositionStep)(SCORER)(AX*8), BX
	MOVWLZX (BOARD)(BX*2), BX
	MOVL    (TOKENS)(BX*4), LEAVING
	ADDW    (Scorer_Layout+Layout_OffsetStep)(SCORER)(AX*2), BX
	MOVL    (TOKENS)(BX*4), ENTERING
	ADDQ    VECTORS, LEAVING
	ADDQ    VECTORS, ENTERING
	XORL    BX, BX
	BTSL    AX, BX
	MOVL    Scorer_changed(SCORER)(BX*4), WINDOWS
	ANDL    ONBOARD, WINDOWS
	VPXOR   DELTA, DELTA, DELTA

updateWindow:
	TZCNTL  WINDOWS, AX
	MOVL    AX, BX
	SHLL    $VECTOR_SHIFT, BX
	LOAD(SCRATCH, BX)
	MOVBLZX moveEffect_enters(EFFECT)(AX*1), BX
	SHLL    $VECTOR_SHIFT, BX
	APPLY(VPADDW, 0, ENTERING, BX)
	MOVBLZX moveEffect_leaves(EFFECT)(AX*1), BX
	SHLL    $VECTOR_SHIFT, BX
	APPLY(VPSUBW, 0, LEAVING, BX)
	WINDOW_SCORE
	SHLL    $YMM_SHIFT, AX
	VPSUBD  BEFORE(SCRATCH)(AX*1), Y5, Y5
	VPADDD  Y5, DELTA, DELTA
	CLEAR_LOWEST(WINDOWS)
	JNZ     updateWindow

	TOTAL
	TZCNTL MOVES, AX
	MOVQ   deltas+40(FP), BX
	VMOVD  X0, (BX)(AX*4)
	CLEAR_LOWEST(MOVES)
	JNZ    move
	VZEROUPPER

done:
	RET
