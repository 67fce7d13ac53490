package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func newService(hintBudget time.Duration) *service {
	return &service{solver: new(npuzzle.Solver), hintBudget: hintBudget}
}

// post sends a request to s, and returns the status and the decoded body of the response.
func post[Response any](t *testing.T, s *service, path, body string) (status int, response Response) {
	t.Helper()
	recorder := httptest.NewRecorder()
	s.routes().ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)))
	require.Equal(t, "application/json", recorder.Header().Get("Content-Type"))
	require.NoError(t, json.Unmarshal(recorder.Body.Bytes(), &response))
	return recorder.Code, response
}

func TestBadRequestsAreRefusedBeforeAnyWork(t *testing.T) {
	large, err := npuzzle.New(maxSize + 1)
	require.NoError(t, err)
	const board = `"board": "1 2 3/4 5 6/7 0 8"`
	for _, c := range []struct {
		path, body string
		status     int
		detail     string
	}{
		{"/hint", strings.Repeat(" ", maxBodyBytes) + "{}", 413, "4096 bytes"},
		{"/hint", "", 400, "EOF"},
		{"/hint", `{` + board + `, "goal": "first"}`, 400, `unknown field "goal"`},
		{"/hint", `{` + board + `} {"goal": "first"}`, 400, "more text"},
		{"/hint", "{}", 400, "missing"},
		{"/hint", `{"board": "1 2 3/4 5 6/7 0 7"}`, 400, "column 17"},
		{"/hint", `{"board": "` + large.Line() + `"}`, 422, "from 3 to 6"},
		{"/hint", `{"board": "1 2/3 4/0 5"}`, 422, "square"},
		{"/hint", `{"board": "1 2 3/4 5 6/7 0 8 -> first"}`, 422, "blank last"},
		{"/hint", `{"board": "1 2 3/4 5 6/7 0 8 costs heavy"}`, 422, "no costs"},
		{"/hint", `{"board": "1 2 3/4 5 6/7 0 8 -> 1 2 3/* * */* * *"}`, 422, "place every tile"},
		{"/hint", `{"board": "1 1 1/4 5 6/7 0 8 -> 1 1 1/4 5 6/7 8 0"}`, 422, "each tile once"},
		{"/hint", `{` + board + `, "Moves": "U128000000"}`, 422, "letters"},
		{"/hint", `{` + board + `, "moves": "U9R"}`, 422, "letters"},
		{"/hint", `{` + board + `, "moves": "` + strings.Repeat("LR", maxMoves/2) + `R"}`, 422, "at most 2000"},
		{"/level", `{"size": "4"}`, 400, "size"},
		{"/level", `{"size": 256, "par": 10}`, 422, "from 3 to 6"},
		{"/level", `{"size": 4}`, 422, "from 1 to 60"},
		{"/level", `{"size": 4, "par": 80}`, 422, "from 1 to 60"},
	} {
		status, response := post[errorResponse](t, &service{}, c.path, c.body) // it has no solver to call
		assert.Equal(t, c.status, status, c.body)
		assert.Contains(t, response.Detail, c.detail, c.body)
	}
}

func TestSolverErrorsAreExplained(t *testing.T) {
	for body, want := range map[string]string{
		`{"board": "2 1 3/4 5 6/7 8 0"}`:               "The board cannot be solved.",
		`{"board": "1 2 3/4 5 6/7 0 8", "moves": "L"}`: "The moves do not solve the board. Leave them out.",
		`{"board": "1 2 3/4 5 6/7 0 8", "moves": "D"}`: "The moves do not solve the board. Leave them out.",
	} {
		status, response := post[errorResponse](t, newService(0), "/hint", body)
		assert.Equal(t, http.StatusUnprocessableEntity, status)
		assert.Equal(t, want, response.Error)
	}
}

func TestServerErrorsHideTheirCause(t *testing.T) {
	for err, status := range map[error]int{npuzzle.ErrMemoryLimit: 503, context.DeadlineExceeded: 503, errors.New("other"): 500} {
		recorder := httptest.NewRecorder()
		writeError(recorder, fmt.Errorf("secret: %w", err))
		assert.Equal(t, status, recorder.Code)
		assert.NotContains(t, recorder.Body.String(), "secret")
	}
}
