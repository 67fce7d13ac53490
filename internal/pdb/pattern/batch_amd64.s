//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is plainSlideAll of batch.go. It asks for each far read a whole pass before it needs it, so
// the waiting overlaps the arithmetic. Go can do that only by a call, which costs what it saves.

#define SLIDE  SI
#define END    R14
#define TABLES DI
#define LOOKUP R8
#define INDEX  R9

#define OCCUPIED (Slide_Entry+Entry_occupied)(SLIDE)
#define ORDER    (Slide_Entry+Entry_order)(SLIDE)
#define DISTANCE (Slide_Entry+Entry_Distance)(SLIDE)

#define NEXT(pass) \
	ADDQ $Slide__size, SLIDE; \
	CMPQ SLIDE, END;          \
	JCS  pass;                \
	MOVQ slides_base+8(FP), SLIDE

TEXT ·slideAllBMI2(SB), NOSPLIT, $0-32
	MOVQ   tables+0(FP), TABLES
	MOVQ   slides_base+8(FP), SLIDE
	MOVQ   slides_len+16(FP), END
	IMUL3Q $Slide__size, END, END
	ADDQ   SLIDE, END

move:
	// AX and BX are the table's cells for From and To.
	MOVQ    Slide_Lookup(SLIDE), LOOKUP
	MOVQ    Lookup_index(LOOKUP), INDEX
	MOVBLZX Slide_From(SLIDE), AX
	MOVBLZX Slide_To(SLIDE), BX
	MOVBLZX Lookup_turned(LOOKUP)(AX*1), AX
	MOVBLZX Lookup_turned(LOOKUP)(BX*1), BX
	MOVB    AX, Slide_blank(SLIDE)

	// Cells.moved, and Cells.below: the tile goes from place DX of the order to place R10.
	MOVL    OCCUPIED, CX
	BZHIL   AX, CX, DX
	POPCNTL DX, DX
	BTRL    AX, CX
	BZHIL   BX, CX, R10
	POPCNTL R10, R10
	BTSL    BX, CX
	MOVL    CX, OCCUPIED

	// Index.rank, and a request for the placement of that rank.
	MOVL       CX, AX
	SHRL       $const_lowBits, AX
	ANDL       $((1<<const_lowBits)-1), CX
	MOVWLZX    Index_rankLow(INDEX)(CX*2), CX
	ADDL       Index_rankHigh(INDEX)(AX*4), CX
	MOVL       CX, Slide_rank(SLIDE)
	SHLQ       $4, CX
	ADDQ       Index_placements(INDEX), CX
	PREFETCHT0 (CX)

	// shifts.apply.
	LEAL    (R10)(DX*const_MaxTiles), DX
	LEAQ    (Index_shifts+shifts_between)(INDEX)(DX*shift__size), DX
	MOVWLZX ORDER, AX
	IMULL   shift_inverse(DX), AX
	MOVWLZX shift_values(DX), BX
	IMULQ   BX, AX
	SHRQ    $32, AX
	ADDW    shift_first(DX), AX
	MOVWLZX (Index_shifts+shifts_addends)(INDEX)(AX*2), AX
	ADDW    AX, ORDER
	NEXT(move)

locate:
	// Index.blockOfRank. A shift takes its count modulo 64.
	MOVQ    Slide_Lookup(SLIDE), LOOKUP
	MOVQ    Lookup_index(LOOKUP), INDEX
	MOVL    Slide_rank(SLIDE), DX
	SHLQ    $4, DX
	ADDQ    Index_placements(INDEX), DX
	MOVBLZX Slide_blank(SLIDE), CX
	MOVL    CX, AX
	SHRL    $4, AX
	SHLL    $2, CX
	SHRXQ   CX, (DX)(AX*8), AX
	ANDL    $15, AX
	MOVQ    8(DX), BX
	SHRQ    $const_firstBlockShift, BX
	ADDQ    BX, AX

	// The address of the bit, and a request for it.
	IMULQ      Index_blockBits(INDEX), AX
	MOVWLZX    ORDER, BX
	ADDQ       Lookup_offset(LOOKUP), BX
	ADDQ       BX, AX
	MOVQ       AX, Slide_address(SLIDE)
	SHRQ       $3, AX
	PREFETCHT0 (TABLES)(AX*1)
	NEXT(locate)

settle:
	// Bits.At.
	MOVQ  Slide_address(SLIDE), CX
	MOVQ  CX, AX
	SHRQ  $6, AX
	SHRXQ CX, (TABLES)(AX*8), AX

	// Entry.settle: 0 becomes a change of 1, and 1 of -1.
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
	MOVW    AX, Slide_Change(SLIDE)
	NEXT(settle)
	RET
