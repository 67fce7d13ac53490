//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is the assembly version of View.filterGeneric in view.go. The comments name the Go functions that
// each group of instructions implements. Names such as Node_Blank are field offsets, which the compiler
// writes to go_asm.h. A Group takes 16 bytes, and an Update 32.
//
// Each pass prefetches what the next one reads, so that the cache misses overlap with the arithmetic. Go
// code can prefetch only through a function call, which costs as much as it saves.

#define VIEW    DI
#define MOVES   SI
#define END     R14
#define UPDATES R15
#define UPDATE  R8
#define PARENT  R9
#define LOOKUP  R10
#define INDEX   R11

#define OCCUPIED (Update_Entry+Entry_occupied)(UPDATE)
#define PERMRANK (Update_Entry+Entry_permRank)(UPDATE)
#define DISTANCE (Update_Entry+Entry_Distance)(UPDATE)

// LOAD_UPDATE sets AX to the next move's ID, and UPDATE to its update.
#define LOAD_UPDATE \
	MOVBLZX (MOVES), AX; \
	MOVL    AX, UPDATE;  \
	SHLL    $5, UPDATE;  \
	ADDQ    UPDATES, UPDATE

// NEXT repeats a pass for the next move. After the last move, it rewinds to the first and falls through.
#define NEXT(pass) \
	INCQ MOVES;      \
	CMPQ MOVES, END; \
	JCS  pass;       \
	MOVQ moves_base+16(FP), MOVES

// func filterViewBMI2(v *View, parents *Node, moves []MoveID, limit int, updates *Updates) (kept int)
TEXT ·filterViewBMI2(SB), NOSPLIT, $0-64
	MOVQ v+0(FP), VIEW
	MOVQ parents+8(FP), R12
	MOVQ moves_base+16(FP), MOVES
	MOVQ moves_len+24(FP), END
	MOVQ updates+48(FP), UPDATES
	MOVQ View_Number(VIEW), R13
	ADDQ MOVES, END

moveTiles:
	// The tile moves from cell AX to cell BX. Find its group, and copy what the update starts from.
	LOAD_UPDATE
	MOVL    AX, PARENT
	SHRL    $2, PARENT
	IMUL3L  $Node__size, PARENT, PARENT
	ADDQ    R12, PARENT
	ANDL    $3, AX
	MOVBLZX Node_Blank(PARENT), BX
	MOVBLSX View_Offsets(VIEW)(AX*1), AX
	ADDL    BX, AX
	MOVBLZX Node_Tiles(PARENT)(AX*1), CX
	ADDL    CX, CX
	MOVQ    (View_ByTile+Group_Lookup)(VIEW)(CX*8), LOOKUP
	MOVBLZX (View_ByTile+Group_Slot)(VIEW)(CX*8), CX
	MOVB    CX, Update_Slot(UPDATE)
	MOVWLZX Node_H(PARENT)(R13*2), DX
	MOVW    DX, Update_H(UPDATE)
	MOVQ    Node_Entries(PARENT)(CX*8), PARENT
	MOVQ    PARENT, Update_Entry(UPDATE)
	MOVQ    Lookup_index(LOOKUP), INDEX
	MOVBLZX Lookup_tableCell(LOOKUP)(AX*1), AX
	MOVBLZX Lookup_tableCell(LOOKUP)(BX*1), BX
	MOVB    AX, Update_blank(UPDATE)

	// Index.moveTile. The tile moves from position DX of the permutation to position BX.
	MOVL    PARENT, CX
	BZHIL   AX, CX, DX
	POPCNTL DX, DX
	BTRL    AX, CX
	BTSL    BX, CX
	BZHIL   BX, CX, BX
	POPCNTL BX, BX
	MOVL    CX, OCCUPIED

	// Index.setRank, and the address in memory of the set's region map, which takes 16 bytes.
	MOVL    CX, AX
	SHRL    $const_lowBits, AX
	ANDL    $((1<<const_lowBits)-1), CX
	MOVWLZX Index_rankLow(INDEX)(CX*2), CX
	ADDL    Index_rankHigh(INDEX)(AX*4), CX
	SHLQ    $4, CX
	ADDQ    Index_regionMaps(INDEX), CX
	MOVQ    CX, Update_address(UPDATE)
	PREFETCHT0 (CX)

	// rankDeltas.apply.
	SHRQ    $(8*Entry_permRank), PARENT
	MOVWLZX PARENT, PARENT
	LEAL    (BX)(DX*const_MaxTiles), DX
	LEAQ    (Index_rankDeltas+rankDeltas_windows)(INDEX)(DX*digitWindow__size), DX
	MOVL    digitWindow_reciprocal(DX), AX
	IMULL   PARENT, AX
	MOVWLZX digitWindow_values(DX), BX
	IMULQ   BX, AX
	SHRQ    $32, AX
	MOVWLZX digitWindow_start(DX), BX
	ADDL    BX, AX
	ADDW    (Index_rankDeltas+rankDeltas_deltas)(INDEX)(AX*2), PARENT
	MOVW    PARENT, PERMRANK

	// Leave the next pass what it needs of the lookup.
	MOVL Index_blockBits(INDEX), AX
	MOVL AX, Update_blockBits(UPDATE)
	ADDQ Lookup_offset(LOOKUP), PARENT
	MOVQ PARENT, Update_offset(UPDATE)
	NEXT(moveTiles)

	MOVQ View_Bits(VIEW), R12

readRegionMaps:
	// Index.blockOfRank. The region's number is in word blank/16 of the map, at bit blank*4 modulo 64.
	// SHRXQ reduces its count modulo 64 by itself.
	LOAD_UPDATE
	MOVQ    Update_address(UPDATE), DX
	MOVBLZX Update_blank(UPDATE), CX
	MOVL    CX, AX
	SHRL    $4, AX
	SHLL    $2, CX
	SHRXQ   CX, (DX)(AX*8), AX
	ANDL    $const_regionMask, AX
	MOVQ    8(DX), BX
	SHRQ    $const_firstBlockShift, BX
	ADDQ    BX, AX
	MOVL    Update_blockBits(UPDATE), BX
	IMULQ   BX, AX
	ADDQ    Update_offset(UPDATE), AX
	MOVQ    AX, Update_address(UPDATE)

	SHRQ       $3, AX
	PREFETCHT0 (R12)(AX*1)
	NEXT(readRegionMaps)

	MOVQ MOVES, R13          // where the next move that is kept goes
	MOVQ limit+40(FP), R11

readTables:
	// Write the move out, whether it will be kept or not. Bits.At gives AX.
	LOAD_UPDATE
	MOVB  AX, (R13)
	MOVQ  Update_address(UPDATE), CX
	MOVQ  CX, AX
	SHRQ  $6, AX
	SHRXQ CX, (R12)(AX*8), AX

	// Entry.updateDistance. NEGL and ORL map 0 to a change of 1, and 1 to a change of -1.
	MOVWLZX DISTANCE, BX
	MOVL    BX, CX
	SHRL    $1, CX
	XORL    BX, CX
	XORL    CX, AX
	ANDL    $1, AX
	NEGL    AX
	ORL     $1, AX
	ADDL    AX, BX
	MOVW    BX, DISTANCE
	MOVWLZX Update_H(UPDATE), BX
	ADDL    AX, BX
	MOVW    BX, Update_H(UPDATE)

	// The comparison sets the carry unless the move is kept.
	CMPL R11, BX
	SBBQ $-1, R13
	NEXT(readTables)

	SUBQ MOVES, R13
	MOVQ R13, kept+56(FP)
	RET
