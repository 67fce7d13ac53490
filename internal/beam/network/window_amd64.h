// These macros evaluate one window with AVX2. A Vector fills four YMM registers, and the window's hidden
// units are kept in Y0 to Y3. The macros overwrite BX, CX, and Y5 to Y7.

#define VECTORS R12 // the start of Network.vectors
#define TOKENS  R13 // the start of Scorer.tokenStarts
#define ZERO    Y14

#define VECTOR_BYTES 128
#define VECTOR_SHIFT 7 // log2(VECTOR_BYTES)

#define LOAD(base, index) \
	VMOVDQU 0(base)(index*1), Y0;  \
	VMOVDQU 32(base)(index*1), Y1; \
	VMOVDQU 64(base)(index*1), Y2; \
	VMOVDQU 96(base)(index*1), Y3

// APPLY adds or subtracts a Vector in memory to or from Y0 to Y3.
#define APPLY(operation, offset, base, index) \
	operation (offset+0)(base)(index*1), Y0, Y0;  \
	operation (offset+32)(base)(index*1), Y1, Y1; \
	operation (offset+64)(base)(index*1), Y2, Y2; \
	operation (offset+96)(base)(index*1), Y3, Y3

// ADD_CELL adds the vector for one window cell. CX points to the middle of that cell's row of the
// window, and column is -1, 0 or 1. An address with no index register takes the processor less work.
#define ADD_CELL(column, windowCell) \
	MOVWLZX (2*column)(CX), BX;                       \
	MOVL    (TOKENS)(BX*4), BX;                       \
	ADDQ    VECTORS, BX;                              \
	VPADDW  (windowCell*VECTOR_BYTES+0)(BX), Y0, Y0;  \
	VPADDW  (windowCell*VECTOR_BYTES+32)(BX), Y1, Y1; \
	VPADDW  (windowCell*VECTOR_BYTES+64)(BX), Y2, Y2; \
	VPADDW  (windowCell*VECTOR_BYTES+96)(BX), Y3, Y3

// ADD_CELLS adds the vectors for the nine cells around the one that CX points to. The stride is in bytes.
#define ADD_CELLS(stride) \
	SUBQ stride, CX; \
	ADD_CELL(-1, 0); \
	ADD_CELL(0, 1);  \
	ADD_CELL(1, 2);  \
	ADDQ stride, CX; \
	ADD_CELL(-1, 3); \
	ADD_CELL(0, 4);  \
	ADD_CELL(1, 5);  \
	ADDQ stride, CX; \
	ADD_CELL(-1, 6); \
	ADD_CELL(0, 7);  \
	ADD_CELL(1, 8)

// RELU_SQUARE squares the positive 16-bit units of a register and adds them in pairs.
#define RELU_SQUARE(sums, squares) \
	VPMAXSW  ZERO, sums, squares; \
	VPMADDWD squares, squares, squares

// WINDOW_SCORE leaves eight 32-bit partial sums in Y5. The window's score is the sum of the lower
// four minus the sum of the upper four, because Sign alternates every eight units.
#define WINDOW_SCORE \
	RELU_SQUARE(Y0, Y5); \
	RELU_SQUARE(Y1, Y6); \
	VPADDD Y6, Y5, Y5;   \
	RELU_SQUARE(Y2, Y6); \
	RELU_SQUARE(Y3, Y7); \
	VPADDD Y7, Y6, Y6;   \
	VPADDD Y6, Y5, Y5

// TOTAL turns the partial sums in Y4 into a score, in the low 32 bits of X0.
#define TOTAL \
	VEXTRACTI128 $1, Y4, X0;    \
	VPSUBD       X0, X4, X0;    \
	VPSHUFD      $0x4e, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0xb1, X0, X1; \
	VPADDD       X1, X0, X0
