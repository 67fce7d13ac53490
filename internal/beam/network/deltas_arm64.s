//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is the NEON version of deltasGeneric in deltas.go. It uses only ARMv8.0 instructions.
//
// A Vector fills eight registers, and the hidden units of the current window are kept in V0 to V7.
// Sign alternates every eight units, so the even registers add to the score and the odd ones subtract.
// No instruction saturates: scores wrap around at 32 bits, as they do in Go.

#define SCORER    R0
#define VECTORS   R1  // &s.network.vectors[0][0]
#define BOARD     R2  // &board[blank]
#define BIASES    R3  // &s.biases[blank]
#define ONBOARD   R4  // s.onBoard[blank]
#define MOVES     R5  // the moves that remain
#define DELTAS    R6
#define TOKENS    R7  // &s.tokenStarts[0]
#define CHANGED   R8  // &s.changed[0]
#define SUMS      R9  // &sums[0], on the stack
#define BEFORE    R10 // &before[0], on the stack; each element is a SCORE
#define WINDOWS   R11 // the windows that remain
#define WINDOW    R12
#define ADDRESS   R13
#define TEMP      R14
#define CENTRES   R15 // &s.centres[0]
#define ROW_BYTES R19 // s.Stride, in bytes
#define ROW       R20 // points to the middle cell of one row of the window
#define DIRECTION R21
#define EFFECT    R22 // &s.effects[d]
#define OFFSET    R23 // the moved tile's Offset
#define LEAVING   R24
#define ENTERING  R25

// A score is held as four 32-bit partial sums, which are added together once for each move.
#define SCORE V24
#define DELTA V28
#define SAVED V29 // before[window]
#define ZERO  31  // the number of a register, for SMAX

#define VECTOR_BYTES 128
#define VECTOR_SHIFT 7 // log2(VECTOR_BYTES)
#define SCORE_SHIFT  4 // log2 of the bytes in SCORE

// Go 1.24 has no mnemonics for these five instructions, so they are encoded here. The arguments are
// the numbers of V registers, with the destination last as usual. Each comment gives Arm's syntax.
#define ENCODE(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))
#define SMAX(m, n, d)   ENCODE(0x4e606400, m, n, d) // SMAX   Vd.8H, Vn.8H, Vm.8H: d = max(n, m)
#define SMULL(m, n, d)  ENCODE(0x0e60c000, m, n, d) // SMULL  Vd.4S, Vn.4H, Vm.4H: d = n*m, lower four lanes
#define SMULL2(m, n, d) ENCODE(0x4e60c000, m, n, d) // SMULL2 Vd.4S, Vn.8H, Vm.8H: d = n*m, upper four lanes
#define SMLAL(m, n, d)  ENCODE(0x0e608000, m, n, d) // SMLAL  Vd.4S, Vn.4H, Vm.4H: d += n*m, lower four lanes
#define SMLAL2(m, n, d) ENCODE(0x4e608000, m, n, d) // SMLAL2 Vd.4S, Vn.8H, Vm.8H: d += n*m, upper four lanes

// LOAD, STORE and APPLY work on V0 to V7 and the Vector at ADDRESS. They overwrite ADDRESS.
#define LOAD \
	VLD1.P 64(ADDRESS), [V0.H8, V1.H8, V2.H8, V3.H8]; \
	VLD1   (ADDRESS), [V4.H8, V5.H8, V6.H8, V7.H8]

#define STORE \
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(ADDRESS); \
	VST1   [V4.H8, V5.H8, V6.H8, V7.H8], (ADDRESS)

// The operation is VADD or VSUB.
#define APPLY(operation) \
	VLD1.P    64(ADDRESS), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	VLD1      (ADDRESS), [V20.H8, V21.H8, V22.H8, V23.H8];   \
	operation V16.H8, V0.H8, V0.H8;                          \
	operation V17.H8, V1.H8, V1.H8;                          \
	operation V18.H8, V2.H8, V2.H8;                          \
	operation V19.H8, V3.H8, V3.H8;                          \
	operation V20.H8, V4.H8, V4.H8;                          \
	operation V21.H8, V5.H8, V5.H8;                          \
	operation V22.H8, V6.H8, V6.H8;                          \
	operation V23.H8, V7.H8, V7.H8

// TOKEN is packedToken: it points result to the vectors of an offset's token.
#define TOKEN(offset, result) \
	MOVWU (TOKENS)(offset<<2), result; \
	ADD   VECTORS, result

// ADD_CELL adds the vector for one window cell in ROW. The column is -1, 0 or 1.
#define ADD_CELL(column, windowCell) \
	MOVHU (2*column)(ROW), TEMP;               \
	TOKEN(TEMP, ADDRESS);                      \
	ADD   $(windowCell*VECTOR_BYTES), ADDRESS; \
	APPLY(VADD)

// RELU_SQUARES is reluSquares for the eight units in one register. It puts the squares of the lower
// four in the register low, and the rest in high. ADD_RELU_SQUARES adds to those registers instead.
#define RELU_SQUARES(units, low, high) \
	SMAX(ZERO, units, units); \
	SMULL(units, units, low); \
	SMULL2(units, units, high)

#define ADD_RELU_SQUARES(units, low, high) \
	SMAX(ZERO, units, units); \
	SMLAL(units, units, low); \
	SMLAL2(units, units, high)

// WINDOW_SCORE is windowScore: it sets SCORE from V0 to V7, which it overwrites. The even registers
// accumulate in V16 and V17, and the odd ones in V18 and V19.
#define WINDOW_SCORE \
	RELU_SQUARES(0, 16, 17);     \
	RELU_SQUARES(1, 18, 19);     \
	ADD_RELU_SQUARES(2, 16, 17); \
	ADD_RELU_SQUARES(3, 18, 19); \
	ADD_RELU_SQUARES(4, 16, 17); \
	ADD_RELU_SQUARES(5, 18, 19); \
	ADD_RELU_SQUARES(6, 16, 17); \
	ADD_RELU_SQUARES(7, 18, 19); \
	VADD V17.S4, V16.S4, V16.S4; \
	VADD V19.S4, V18.S4, V18.S4; \
	VSUB V18.S4, V16.S4, SCORE.S4

// POP_LOWEST removes the lowest member of a non-empty bit set, and puts it in member.
#define POP_LOWEST(set, member) \
	RBITW set, member;    \
	CLZW  member, member; \
	SUBW  $1, set, TEMP;  \
	ANDW  TEMP, set

// The frame holds a Vector and a SCORE for each of the 25 nearby windows, and 64 bytes for alignment.
//
// func deltasAssembly(s *Scorer, vectors *Vector, board *Offset, biases *Vector, onBoard windowSet, moves uint32, deltas *Deltas)
TEXT ·deltasAssembly(SB), 0, $3664-48
	MOVD  s+0(FP), SCORER
	MOVD  vectors+8(FP), VECTORS
	MOVD  board+16(FP), BOARD
	MOVD  biases+24(FP), BIASES
	MOVWU onBoard+32(FP), ONBOARD
	MOVWU moves+36(FP), MOVES
	MOVD  deltas+40(FP), DELTAS
	MOVD  Scorer_tokenStarts(SCORER), TOKENS
	ADD   $Scorer_changed, SCORER, CHANGED
	ADD   $Scorer_centres, SCORER, CENTRES
	MOVD  (Scorer_Layout+Layout_Stride)(SCORER), ROW_BYTES
	LSL   $1, ROW_BYTES
	ADD   $(8+63), RSP, SUMS // the frame starts after the saved link register
	AND   $~63, SUMS
	ADD   $(const_nearbyWindows*VECTOR_BYTES), SUMS, BEFORE
	VEOR  V31.B16, V31.B16, V31.B16 // ZERO

	// Evaluate every window that any of the moves changes.
	MOVWU (CHANGED)(MOVES<<2), WINDOWS
	ANDW  ONBOARD, WINDOWS
	CBZW  WINDOWS, done

sumWindow:
	POP_LOWEST(WINDOWS, WINDOW)

	// s.sumWindow(&sums[window], board, blank+s.centres[window])
	MOVW (CENTRES)(WINDOW<<2), TEMP
	ADD  TEMP<<1, BOARD, ROW
	ADD  TEMP<<VECTOR_SHIFT, BIASES, ADDRESS
	LOAD
	SUB  ROW_BYTES, ROW
	ADD_CELL(-1, 0)
	ADD_CELL(0, 1)
	ADD_CELL(1, 2)
	ADD  ROW_BYTES, ROW
	ADD_CELL(-1, 3)
	ADD_CELL(0, 4)
	ADD_CELL(1, 5)
	ADD  ROW_BYTES, ROW
	ADD_CELL(-1, 6)
	ADD_CELL(0, 7)
	ADD_CELL(1, 8)
	ADD  WINDOW<<VECTOR_SHIFT, SUMS, ADDRESS
	STORE

	// before[window] = windowScore(&sums[window], zero, zero)
	WINDOW_SCORE
	ADD   WINDOW<<SCORE_SHIFT, BEFORE, ADDRESS
	VST1  [SCORE.S4], (ADDRESS)
	CBNZW WINDOWS, sumWindow

// For each move, evaluate its windows again with the moved tile's vector replaced.
move:
	POP_LOWEST(MOVES, DIRECTION)

	// offset := board[blank+s.PositionStep[d]]
	ADD   DIRECTION<<3, SCORER, ADDRESS
	MOVD  (Scorer_Layout+Layout_PositionStep)(ADDRESS), TEMP
	MOVHU (BOARD)(TEMP<<1), OFFSET

	// leaving, entering := s.packedToken(offset), s.packedToken(offset+s.OffsetStep[d])
	TOKEN(OFFSET, LEAVING)
	ADD   DIRECTION<<1, SCORER, ADDRESS
	MOVHU (Scorer_Layout+Layout_OffsetStep)(ADDRESS), TEMP
	ADD   TEMP, OFFSET
	AND   $0xffff, OFFSET // an Offset wraps around at 16 bits
	TOKEN(OFFSET, ENTERING)

	// effect := &s.effects[d]
	MOVD $moveEffect__size, TEMP
	MUL  DIRECTION, TEMP, EFFECT
	ADD  SCORER, EFFECT
	ADD  $Scorer_effects, EFFECT

	// windows := s.changed[1<<d] & s.onBoard[blank], which includes the blank's own window
	MOVD  $1, TEMP
	LSL   DIRECTION, TEMP
	MOVWU (CHANGED)(TEMP<<2), WINDOWS
	ANDW  ONBOARD, WINDOWS
	VEOR  DELTA.B16, DELTA.B16, DELTA.B16

updateWindow:
	POP_LOWEST(WINDOWS, WINDOW)

	// after := windowScore(&sums[window], &entering[effect.enters[window]], &leaving[effect.leaves[window]])
	ADD   WINDOW<<VECTOR_SHIFT, SUMS, ADDRESS
	LOAD
	ADD   WINDOW, EFFECT, ADDRESS
	MOVBU moveEffect_enters(ADDRESS), TEMP
	ADD   TEMP<<VECTOR_SHIFT, ENTERING, ADDRESS
	APPLY(VADD)
	ADD   WINDOW, EFFECT, ADDRESS
	MOVBU moveEffect_leaves(ADDRESS), TEMP
	ADD   TEMP<<VECTOR_SHIFT, LEAVING, ADDRESS
	APPLY(VSUB)
	WINDOW_SCORE

	// delta += after - before[window]
	ADD   WINDOW<<SCORE_SHIFT, BEFORE, ADDRESS
	VLD1  (ADDRESS), [SAVED.S4]
	VSUB  SAVED.S4, SCORE.S4, SCORE.S4
	VADD  SCORE.S4, DELTA.S4, DELTA.S4
	CBNZW WINDOWS, updateWindow

	// deltas[d] = the sum of the four lanes of DELTA
	VADDV DELTA.S4, DELTA
	VMOV  DELTA.S[0], TEMP
	MOVW  TEMP, (DELTAS)(DIRECTION<<2)
	CBNZW MOVES, move

done:
	RET
