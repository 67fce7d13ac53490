//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "window_amd64.h"

// This is the AVX2 version of SlideDeltas. A slide changes three lines of windows: its own, and the one on
// each side. Up to four consecutive moves change each of those windows. Where slideDeltasByMove would sum
// the window for each of them, this code sums it once, and then applies the moves in turn.

#define ALONG      DI  // from a position to the next one along the slide
#define CENTRE     SI  // the current window's centre on the board
#define BIAS       R8  // its bias
#define LAST       R9  // the last move that can change it, as an offset from MOVES
#define END        R10 // the offset after that of the slide's last move
#define MIDDLE     R11 // VECTORS, plus the offset of the middle one of the window's cells on the slide's line
#define MOVES      R14
#define CELL_ALONG R15 // from that cell's vector to the next cell's, in bytes
#define STRIDE     DX  // in bytes
#define PREVIOUS   Y4  // the window's WINDOW_SCORE before the next move

// MOVES points to an aligned area of the stack frame, which has a record for each move. A record holds the
// partial sums of the move's delta, and the offsets of the tile's token before and after the move.
#define MOVE_BYTES 64
#define LEAVING    32
#define ENTERING   40

// IF_MOVE sets AX to the offset of the move that is back moves before LAST, or jumps to skip if the slide
// has no such move.
#define IF_MOVE(back, skip) \
	LEAQ (-back*MOVE_BYTES)(LAST), AX; \
	CMPQ AX, END;                      \
	JCC  skip

// TILE adds or subtracts the vector of the move's tile. The register cell holds the offset from MIDDLE.
#define TILE(operation, token, cell) \
	MOVQ token(MOVES)(AX*1), BX; \
	ADDQ MIDDLE, BX;             \
	ADDQ cell, BX;               \
	operation 0(BX), Y0, Y0;     \
	operation 32(BX), Y1, Y1;    \
	operation 64(BX), Y2, Y2;    \
	operation 96(BX), Y3, Y3

// RECORD adds the change in the window's score to the move's delta.
#define RECORD \
	WINDOW_SCORE;                  \
	VPSUBD  PREVIOUS, Y5, Y6;      \
	VMOVDQA Y5, PREVIOUS;          \
	VPADDD  (MOVES)(AX*1), Y6, Y6; \
	VMOVDQA Y6, (MOVES)(AX*1)

// func slideDeltasAVX2(s *Scorer, vectors *Vector, board *Offset, biases *Vector, d int, deltas []int32)
TEXT ·slideDeltasAVX2(SB), 0, $16448-64
	MOVQ    s+0(FP), CX
	MOVQ    vectors+8(FP), VECTORS
	MOVQ    d+32(FP), AX
	MOVQ    deltas_len+48(FP), END
	IMUL3Q  $MOVE_BYTES, END, END
	MOVQ    Scorer_tokenStarts(CX), TOKENS
	MOVQ    (Scorer_Layout+Layout_Stride)(CX), STRIDE
	ADDQ    STRIDE, STRIDE
	MOVQ    (Scorer_Layout+Layout_PositionStep)(CX)(AX*8), ALONG
	MOVWLZX (Scorer_Layout+Layout_OffsetStep)(CX)(AX*2), R11
	IMUL3Q  $slideAxis__size, AX, AX
	LEAQ    Scorer_slideAxes(CX)(AX*1), AX
	MOVQ    AX, axis-8(SP)
	MOVQ    slideAxis_cellAlong(AX), CELL_ALONG
	SHLQ    $VECTOR_SHIFT, CELL_ALONG
	LEAQ    63(SP), MOVES
	ANDQ    $~63, MOVES
	VPXOR   ZERO, ZERO, ZERO
	MOVQ    board+16(FP), CENTRE
	XORL    AX, AX

initMove:
	LEAQ    (CENTRE)(ALONG*2), CENTRE
	MOVWLZX (CENTRE), BX
	MOVL    (TOKENS)(BX*4), CX
	MOVQ    CX, LEAVING(MOVES)(AX*1)
	ADDW    R11, BX
	MOVL    (TOKENS)(BX*4), CX
	MOVQ    CX, ENTERING(MOVES)(AX*1)
	VMOVDQA ZERO, (MOVES)(AX*1)
	ADDQ    $MOVE_BYTES, AX
	CMPQ    AX, END
	JCS     initMove

	MOVQ $-1, side-16(SP)

// The line of windows is on side -1, 0 or 1 of the slide. It starts one cell behind the blank.
line:
	MOVQ  axis-8(SP), CX
	MOVQ  side-16(SP), AX
	MOVQ  AX, BX
	IMULQ slideAxis_cellAcross(CX), BX
	SHLQ  $VECTOR_SHIFT, BX
	LEAQ  (4*VECTOR_BYTES)(VECTORS), MIDDLE
	SUBQ  BX, MIDDLE
	IMULQ slideAxis_across(CX), AX
	MOVQ  board+16(FP), CENTRE
	CMPW  (CENTRE)(AX*2), $const_Wall
	JEQ   nextLine
	SUBQ  ALONG, AX
	LEAQ  (CENTRE)(AX*2), CENTRE
	SHLQ  $VECTOR_SHIFT, AX
	MOVQ  biases+24(FP), BIAS
	ADDQ  AX, BIAS
	XORL  LAST, LAST

window:
	CMPW    (CENTRE), $const_Wall
	JEQ     nextWindow
	XORL    BX, BX
	LOAD(BIAS, BX)
	MOVQ    CENTRE, CX
	ADD_CELLS(STRIDE)
	WINDOW_SCORE
	VMOVDQA Y5, PREVIOUS
	MOVQ    CELL_ALONG, CX
	NEGQ    CX

	// The blank enters the window, crosses it in two moves, and leaves it.
	IF_MOVE(3, second)
	TILE(VPSUBW, LEAVING, CX)
	RECORD

second:
	IF_MOVE(2, third)
	TILE(VPADDW, ENTERING, CX)
	TILE(VPSUBW, LEAVING, $0)
	RECORD

third:
	IF_MOVE(1, fourth)
	TILE(VPADDW, ENTERING, $0)
	TILE(VPSUBW, LEAVING, CELL_ALONG)
	RECORD

fourth:
	IF_MOVE(0, nextWindow)
	TILE(VPADDW, ENTERING, CELL_ALONG)
	RECORD

nextWindow:
	LEAQ (CENTRE)(ALONG*2), CENTRE
	MOVQ ALONG, AX
	SHLQ $VECTOR_SHIFT, AX
	ADDQ AX, BIAS
	ADDQ $MOVE_BYTES, LAST
	LEAQ (3*MOVE_BYTES)(END), AX
	CMPQ LAST, AX
	JCS  window

nextLine:
	INCQ side-16(SP)
	CMPQ side-16(SP), $1
	JLE  line

	MOVQ deltas_base+40(FP), BX
	ADDQ MOVES, END

total:
	VMOVDQA (MOVES), Y4
	TOTAL
	VMOVD   X0, (BX)
	ADDQ    $4, BX
	ADDQ    $MOVE_BYTES, MOVES
	CMPQ    MOVES, END
	JCS     total
	VZEROUPPER
	RET
