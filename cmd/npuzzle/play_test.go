package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestThePublishedDialogue(t *testing.T) {
	assert.Equal(t, result{out: dataFile(t, "game.out")}, run(t, dataFile(t, "game.in")))
}

func TestDialogue(t *testing.T) {
	const before = "1 2 \n  3 \n\n"
	want := before + "Enter command or 'done' to finish\n" +
		prompt + before +
		prompt + gameHelp + "\n" +
		prompt + "1 2 \n3   \n\nWINNING BOARD!!\n\n" + prompt
	assert.Equal(t, result{out: want}, run(t, "l\njump\n  R \r\nDone\nu\n", "play", "1 2/0 3"))
	assert.Equal(t, result{out: want}, run(t, "l\n\nr", "play", "1 2/0 3"))
}
