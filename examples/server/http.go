package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"time"

	"github.com/npuzzle/npuzzle"
)

const (
	maxBodyBytes   = 4 << 10
	requestTimeout = 5 * time.Second // the limit on the work for one request
)

var (
	errTooLarge  = fmt.Errorf("the limit is %d bytes", maxBodyBytes)
	errMalformed = errors.New("cannot decode the body")
)

// failures maps errors to responses. The first entry that matches is used.
var failures = []struct {
	err     error
	status  int
	message string
}{
	{errTooLarge, http.StatusRequestEntityTooLarge, "The request is too large."},
	{npuzzle.ErrInvalidBoard, http.StatusBadRequest, "The board is not valid."},
	{errMalformed, http.StatusBadRequest, "The request is not a JSON object with the expected fields."},
	{errLimit, http.StatusUnprocessableEntity, "The request is outside the limits of this service."},
	{npuzzle.ErrUnsolvable, http.StatusUnprocessableEntity, "The board cannot be solved."},
	{npuzzle.ErrIllegalMove, http.StatusUnprocessableEntity, "The moves do not solve the board. Leave them out."},
	{npuzzle.ErrNoSuchBoard, http.StatusUnprocessableEntity, "No board of that size has that par."},
	{npuzzle.ErrMemoryLimit, http.StatusServiceUnavailable, "The server is busy. Try again shortly."},
	{context.DeadlineExceeded, http.StatusServiceUnavailable, "The server is busy. Try again shortly."},
	{context.Canceled, http.StatusServiceUnavailable, "The request was cancelled."}, // the client has gone
}

type errorResponse struct {
	Error  string `json:"error"`            // a sentence that the client can show
	Detail string `json:"detail,omitempty"` // for a mistake in the request, its cause and place
}

// routes returns the handler for all of the service's requests.
func (s *service) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /level", jsonHandler(s.level))
	mux.Handle("POST /hint", jsonHandler(s.hint))
	return mux
}

// jsonHandler returns a handler that passes the request's JSON to call, and replies with its result.
func jsonHandler[Request, Response any](call func(context.Context, Request) (Response, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		request, err := readJSON[Request](w, r)
		if err != nil {
			writeError(w, err)
			return
		}
		// The request's context also ends if the client disconnects, which stops the search.
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		response, err := call(ctx, request)
		if err != nil {
			writeError(w, err)
			return
		}
		writeJSON(w, http.StatusOK, response)
	}
}

func readJSON[Request any](w http.ResponseWriter, r *http.Request) (request Request, err error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if errors.As(err, new(*http.MaxBytesError)) {
		return request, errTooLarge
	}
	if err == nil {
		// A field that is ignored, such as "goal", would get an answer to another question.
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.DisallowUnknownFields()
		if err = decoder.Decode(&request); err == nil && !json.Valid(body) {
			err = errors.New("there is more text after the object")
		}
	}
	if err != nil {
		return request, fmt.Errorf("%w: %w", errMalformed, err)
	}
	return request, nil
}

// writeError replies with the status for err. The text of a server's error is never sent to the client.
func writeError(w http.ResponseWriter, err error) {
	for _, failure := range failures {
		if errors.Is(err, failure.err) {
			response := errorResponse{Error: failure.message}
			if failure.status < http.StatusInternalServerError {
				response.Detail = err.Error()
			}
			writeJSON(w, failure.status, response)
			return
		}
	}
	log.Print(err)
	writeJSON(w, http.StatusInternalServerError, errorResponse{Error: "The server failed."})
}

func writeJSON[Response any](w http.ResponseWriter, status int, response Response) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(response) // this fails only if the client has gone
}
