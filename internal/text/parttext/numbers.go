package parttext

import (
	"fmt"
	"strconv"
	"strings"
)

// FormatNumbers lists increasing part numbers as ranges, as in "3-5,8". That is the form that Slurm's
// --array option takes.
func FormatNumbers(numbers []int) string {
	var ranges []string
	for len(numbers) > 0 {
		first, n := numbers[0], 1
		for n < len(numbers) && numbers[n] == first+n {
			n++
		}
		if n == 1 {
			ranges = append(ranges, strconv.Itoa(first))
		} else {
			ranges = append(ranges, fmt.Sprintf("%d-%d", first, numbers[n-1]))
		}
		numbers = numbers[n:]
	}
	return strings.Join(ranges, ",")
}
