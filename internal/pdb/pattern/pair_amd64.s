//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These are the assembly versions of locateGeneric and filterGeneric in pair.go. The comments name the
// Go functions that each group of instructions implements. Names such as Pair_steps are field offsets,
// which the compiler writes to go_asm.h. A PairParent and a PairChild take 32 bytes, and a pairGroup 64.

#define PAIR  DI
#define BATCH R15
#define MOVES SI
#define END   R14
#define CHILD R8
#define MOVED R11 // the number of the group whose tile moves
#define GROUP R12 // that group

// LOAD_CHILD sets AX to the next move's ID, and CHILD to its child.
#define LOAD_CHILD \
	MOVBLZX (MOVES), AX; \
	MOVL    AX, CHILD;   \
	SHLL    $5, CHILD;   \
	LEAQ    PairBatch_Children(BATCH)(CHILD*1), CHILD

// LOAD_GROUP sets GROUP from MOVED.
#define LOAD_GROUP \
	MOVL MOVED, GROUP; \
	SHLL $6, GROUP;    \
	LEAQ Pair_groups(PAIR)(GROUP*1), GROUP

// STORE_ADDRESS stores the address in AX. Unlike locateGeneric, it adds that of the table, in bits too.
#define STORE_ADDRESS \
	MOVQ pairGroup_bits(GROUP), CX; \
	LEAQ (AX)(CX*8), AX;            \
	MOVQ AX, PairChild_address(CHILD)

// NEXT repeats a loop for the next move, and falls through after the last.
#define NEXT(loop) \
	INCQ MOVES;      \
	CMPQ MOVES, END; \
	JCS  loop

// func locatePairBMI2(p *Pair, b *PairBatch, moves []MoveID)
TEXT ·locatePairBMI2(SB), NOSPLIT, $0-40
	MOVQ p+0(FP), PAIR
	MOVQ b+8(FP), BATCH
	MOVQ moves_base+16(FP), MOVES
	MOVQ moves_len+24(FP), END
	ADDQ MOVES, END

locate:
	// Copy the parent, at R9, to the child. R10 is the step.
	LOAD_CHILD
	MOVL    AX, R9
	ANDL    $~3, R9
	LEAQ    PairBatch_Parents(BATCH)(R9*8), R9
	MOVOU   (R9), X0
	MOVOU   X0, (CHILD)
	ANDL    $3, AX
	MOVBLZX PairParent_Blank(R9), BX
	LEAL    (AX)(BX*4), AX
	LEAQ    Pair_steps(PAIR)(AX*pairStep__size), R10
	MOVBLZX PairParent_Limit(R9), AX
	MOVB    AX, PairChild_limit(CHILD)

	// Find the group that moves, and the free ranks as they would be if neither did.
	MOVWLZX PairState_groups(R9), MOVED
	MOVWLZX (PairState_groups+4)(R9), CX
	MOVBLZX pairStep_from(R10), AX
	MOVBLZX (pairStep_from+1)(R10), BX
	NOTL    MOVED
	NOTL    CX
	BZHIL   AX, MOVED, DX
	BZHIL   BX, CX, CX
	POPCNTL DX, DX
	POPCNTL CX, CX
	MOVB    DX, PairChild_freeRanks(CHILD)
	MOVB    CX, (PairChild_freeRanks+1)(CHILD)
	SHRXL   AX, MOVED, MOVED
	ANDL    $1, MOVED
	MOVB    MOVED, PairChild_moved(CHILD)
	LOAD_GROUP

	// Cells.afterMove gives CX. The tile moves from position DX of the permutation to position AX.
	// Cells.freeRank gives BX.
	MOVBLZX pairStep_from(R10)(MOVED*1), BX
	MOVBLZX pairStep_to(R10)(MOVED*1), AX
	MOVWLZX PairState_groups(R9)(MOVED*4), CX
	BZHIL   BX, CX, DX
	POPCNTL DX, DX
	BTRL    BX, CX
	BTSL    AX, CX
	BZHIL   AX, CX, AX
	POPCNTL AX, AX
	BZHIL   BX, CX, R10
	POPCNTL R10, R10
	SUBL    R10, BX
	MOVW    CX, PairState_groups(CHILD)(MOVED*4)
	MOVB    BX, PairChild_freeRanks(CHILD)(MOVED*1)

	// rankDeltas.apply gives R9.
	MOVQ    pairGroup_deltas(GROUP), R13
	LEAL    (AX)(DX*const_MaxTiles), DX
	LEAQ    rankDeltas_windows(R13)(DX*digitWindow__size), DX
	MOVWLZX (PairState_groups+2)(R9)(MOVED*4), R9
	MOVL    digitWindow_reciprocal(DX), AX
	IMULL   R9, AX
	MOVWLZX digitWindow_values(DX), R10
	IMULQ   R10, AX
	SHRQ    $32, AX
	MOVWLZX digitWindow_start(DX), R10
	ADDL    R10, AX
	MOVWLZX rankDeltas_deltas(R13)(AX*2), AX
	ADDL    AX, R9
	MOVWLZX R9, R9
	MOVW    R9, (PairState_groups+2)(CHILD)(MOVED*4)

	// compactIndex.setRank gives AX.
	MOVQ    pairGroup_compact(GROUP), R13
	MOVBLZX CX, AX
	SHRL    $8, CX
	MOVWLZX compactIndex_rankLow(R13)(AX*2), AX
	MOVWLZX compactIndex_rankHigh(R13)(CX*2), CX
	ADDL    CX, AX
	CMPB    Pair_combined(PAIR), $0
	JNE     address

	// For an additive table, leave the set's rank in place of the address, and prefetch its blocks.
	MOVQ       AX, PairChild_address(CHILD)
	PREFETCHT0 compactIndex_sets(R13)(AX*4)
	NEXT(locate)
	MOVQ       moves_base+16(FP), MOVES

readBlocks:
	// compactIndex.block, and the address of the bit.
	LOAD_CHILD
	MOVBLZX PairChild_moved(CHILD), MOVED
	LOAD_GROUP
	MOVQ    pairGroup_compact(GROUP), R13
	MOVQ    PairChild_address(CHILD), AX
	MOVWLZX (compactIndex_sets+2)(R13)(AX*4), CX
	MOVWLZX compactIndex_sets(R13)(AX*4), AX
	MOVBLZX PairChild_freeRanks(CHILD)(MOVED*1), BX
	SHLL    $2, BX
	SHRXQ   BX, compactIndex_regions(R13)(CX*8), CX
	ANDL    $const_regionMask, CX
	ADDL    CX, AX
	IMULQ   pairGroup_blockBits(GROUP), AX
	MOVWLZX (PairState_groups+2)(CHILD)(MOVED*4), R9
	ADDQ    R9, AX
	STORE_ADDRESS
	SHRQ       $3, AX
	PREFETCHT0 (AX)
	NEXT(readBlocks)
	RET

address:
	// Combined.address.
	IMULQ pairGroup_blockBits(GROUP), AX
	ADDQ  R9, AX
	IMULQ pairGroup_free(GROUP), AX
	ADDQ  AX, AX
	STORE_ADDRESS
	NEXT(locate)

	// A prefetch that misses the TLB holds up the instructions behind it, so these get a short loop.
	MOVQ moves_base+16(FP), MOVES

prefetch:
	LOAD_CHILD
	MOVQ       PairChild_address(CHILD), AX
	SHRQ       $3, AX
	PREFETCHT0 (AX)
	NEXT(prefetch)
	RET

// func filterPairBMI2(p *Pair, b *PairBatch, moves []MoveID) (kept int)
TEXT ·filterPairBMI2(SB), NOSPLIT, $0-48
	MOVQ p+0(FP), PAIR
	MOVQ b+8(FP), BATCH
	MOVQ moves_base+16(FP), MOVES
	MOVQ moves_len+24(FP), END
	ADDQ MOVES, END
	MOVQ MOVES, R13              // where the next move that is kept goes

filter:
	// Write the move out, whether it will be kept or not. Bits.wordAt gives AX.
	LOAD_CHILD
	MOVB    AX, (R13)
	MOVQ    PairChild_address(CHILD), CX
	MOVQ    CX, AX
	SHRQ    $3, AX
	ANDL    $7, CX
	MOVBLZX PairChild_moved(CHILD), MOVED

	// The four distances are updated together, one to a byte. R9 gets a 1 in each byte that changes, and
	// AX gets the new bits.
	LEAL  (MOVED*8), R10
	MOVL  $1, R9
	SHLXL R10, R9, R9
	CMPB  Pair_combined(PAIR), $0
	JNE   combined
	MOVBLZX (AX), AX
	SHRXL CX, AX, AX
	SHLXL R10, AX, AX
	JMP   update

combined:
	SHRXL   CX, (AX), AX
	LOAD_GROUP
	MOVL    pairGroup_free(GROUP), CX
	SHRXL   CX, AX, CX
	MOVWLZX PairState_fullBits(CHILD), BX
	MOVWLZX (PairState_fullBits+2)(CHILD), DX
	MOVW    CX, PairState_fullBits(CHILD)(MOVED*2)
	TESTL   MOVED, MOVED
	CMOVLEQ CX, BX
	CMOVLNE CX, DX
	MOVBLZX PairChild_freeRanks(CHILD)(MOVED*1), CX
	SHRXL   CX, AX, AX
	ANDL    $1, AX
	SHLXL   R10, AX, AX
	MOVBLZX PairChild_freeRanks(CHILD), CX
	SHRXL   CX, BX, BX
	MOVBLZX (PairChild_freeRanks+1)(CHILD), CX
	SHRXL   CX, DX, DX
	ANDL    $1, BX
	SHLL    $16, BX
	SHLL    $24, DX
	ORL     BX, AX
	ORL     DX, AX
	ORL     $0x01010000, R9

update:
	// distanceChange: add 1 to each distance that changes, and subtract 2 from those that fall.
	MOVL PairState_Additive(CHILD), BX
	MOVL BX, CX
	SHRL $1, CX
	XORL BX, CX
	XORL CX, AX
	ANDL R9, AX
	ADDL R9, BX
	ADDL AX, AX
	SUBL AX, BX
	MOVL BX, PairState_Additive(CHILD)

	// Compare the three estimates with the limit together. With 128 added to each byte of the limit, no
	// subtraction borrows, and a byte keeps its top bit unless its estimate is too high.
	IMUL3L  $0x101, BX, AX // Byte 1 is now the sum of the additive distances.
	ANDL    $0xff00, AX
	ANDL    $0xffff0000, BX
	ORL     AX, BX
	MOVBLZX PairChild_limit(CHILD), AX
	IMUL3L  $0x01010101, AX, AX
	ORL     $0x80808080, AX
	SUBL    BX, AX
	NOTL    AX
	ANDL    $0x80808080, AX
	CMPL    AX, $1
	ADCQ    $0, R13
	NEXT(filter)

	SUBQ moves_base+16(FP), R13
	MOVQ R13, kept+40(FP)
	RET
