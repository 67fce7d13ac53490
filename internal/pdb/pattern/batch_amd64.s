//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is the assembly version of moveAllGeneric in batch.go. It makes three passes over the moves,
// and each pass prefetches the memory that the next one reads, so that the cache misses overlap with the
// arithmetic. Go code can prefetch only through a function call, which costs as much as it saves.
//
// The comments name the Go functions that each group of instructions implements. Names such as
// Move_From are field offsets, which the compiler writes to go_asm.h.

#define MOVE  SI
#define END    R14
#define TABLES DI
#define LOOKUP R8
#define INDEX  R9

#define OCCUPIED (Move_Entry+Entry_occupied)(MOVE)
#define PERMRANK (Move_Entry+Entry_permRank)(MOVE)
#define DISTANCE (Move_Entry+Entry_Distance)(MOVE)

// NEXT repeats a pass for the next move. After the last move, it rewinds to the first and falls through.
#define NEXT(pass) \
	ADDQ $Move__size, MOVE; \
	CMPQ MOVE, END;          \
	JCS  pass;                \
	MOVQ moves_base+8(FP), MOVE

// func moveAllBMI2(tables *uint64, moves []Move)
TEXT ·moveAllBMI2(SB), NOSPLIT, $0-32
	MOVQ   tables+0(FP), TABLES
	MOVQ   moves_base+8(FP), MOVE
	MOVQ   moves_len+16(FP), END
	IMUL3Q $Move__size, END, END
	ADDQ   MOVE, END

moveTiles:
	// Map From and To to the table's orientation, in AX and BX.
	MOVQ    Move_Lookup(MOVE), LOOKUP
	MOVQ    Lookup_index(LOOKUP), INDEX
	MOVBLZX Move_From(MOVE), AX
	MOVBLZX Move_To(MOVE), BX
	MOVBLZX Lookup_tableCell(LOOKUP)(AX*1), AX
	MOVBLZX Lookup_tableCell(LOOKUP)(BX*1), BX
	MOVB    AX, Move_blank(MOVE)

	// Cells.afterMove and Cells.countBelow. The tile moves from position DX of the permutation to
	// position R10.
	MOVL    OCCUPIED, CX
	BZHIL   AX, CX, DX
	POPCNTL DX, DX
	BTRL    AX, CX
	BZHIL   BX, CX, R10
	POPCNTL R10, R10
	BTSL    BX, CX
	MOVL    CX, OCCUPIED

	// Index.setRank. Then prefetch the set's region map, which takes 16 bytes.
	MOVL       CX, AX
	SHRL       $const_lowBits, AX
	ANDL       $((1<<const_lowBits)-1), CX
	MOVWLZX    Index_rankLow(INDEX)(CX*2), CX
	ADDL       Index_rankHigh(INDEX)(AX*4), CX
	MOVL       CX, Move_setRank(MOVE)
	SHLQ       $4, CX
	ADDQ       Index_regionMaps(INDEX), CX
	PREFETCHT0 (CX)

	// rankDeltas.apply.
	LEAL    (R10)(DX*const_MaxTiles), DX
	LEAQ    (Index_rankDeltas+rankDeltas_windows)(INDEX)(DX*digitWindow__size), DX
	MOVWLZX PERMRANK, AX
	IMULL   digitWindow_reciprocal(DX), AX
	MOVWLZX digitWindow_values(DX), BX
	IMULQ   BX, AX
	SHRQ    $32, AX
	ADDW    digitWindow_start(DX), AX
	MOVWLZX (Index_rankDeltas+rankDeltas_deltas)(INDEX)(AX*2), AX
	ADDW    AX, PERMRANK
	NEXT(moveTiles)

readRegionMaps:
	// Index.blockOfRank. The region's number is in word blank/16 of the map, at bit blank*4 modulo 64.
	// SHRXQ reduces its count modulo 64 by itself.
	MOVQ    Move_Lookup(MOVE), LOOKUP
	MOVQ    Lookup_index(LOOKUP), INDEX
	MOVL    Move_setRank(MOVE), DX
	SHLQ    $4, DX
	ADDQ    Index_regionMaps(INDEX), DX
	MOVBLZX Move_blank(MOVE), CX
	MOVL    CX, AX
	SHRL    $4, AX
	SHLL    $2, CX
	SHRXQ   CX, (DX)(AX*8), AX
	ANDL    $const_regionMask, AX
	MOVQ    8(DX), BX
	SHRQ    $const_firstBlockShift, BX
	ADDQ    BX, AX

	// Compute the address of the bit, and prefetch the byte that contains it.
	IMULQ      Index_blockBits(INDEX), AX
	MOVWLZX    PERMRANK, BX
	ADDQ       Lookup_offset(LOOKUP), BX
	ADDQ       BX, AX
	MOVQ       AX, Move_address(MOVE)
	SHRQ       $3, AX
	PREFETCHT0 (TABLES)(AX*1)
	NEXT(readRegionMaps)

readTables:
	// Bits.At.
	MOVQ  Move_address(MOVE), CX
	MOVQ  CX, AX
	SHRQ  $6, AX
	SHRXQ CX, (TABLES)(AX*8), AX

	// Entry.updateDistance. NEGL and ORL map 0 to a change of 1, and 1 to a change of -1.
	MOVWLZX DISTANCE, BX
	MOVL    BX, CX
	SHRL    $1, CX
	XORL    BX, AX
	XORL    CX, AX
	ANDL    $1, AX
	NEGL    AX
	ORL     $1, AX
	ADDL    AX, BX
	MOVW    BX, DISTANCE
	MOVW    AX, Move_Change(MOVE)
	NEXT(readTables)
	RET
