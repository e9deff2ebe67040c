package faults

import (
	"crypto/tls"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

type fault struct {
	name  string
	apply lab.Interceptor
}

func faults() []fault {
	return []fault{status(http.StatusInternalServerError), {"reset", reset}, status(http.StatusTooManyRequests), {"cut", cut}}
}

func status(code int) fault {
	return fault{fmt.Sprint(code), func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, http.StatusText(code), code)
	}}
}

func reset(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		panic(err)
	}
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	_ = conn.(*net.TCPConn).SetLinger(0)
	_ = conn.Close()
}

// cut lets the server do its work, and sends half of the answer.
func cut(w http.ResponseWriter, r *http.Request, next http.Handler) {
	whole := httptest.NewRecorder()
	next.ServeHTTP(whole, r)
	maps.Copy(w.Header(), whole.Header())
	w.Header().Set("Content-Length", fmt.Sprint(whole.Body.Len()))
	w.WriteHeader(whole.Code)
	_, _ = w.Write(whole.Body.Next(whole.Body.Len() / 2))
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

// request is the nth of those with one method, path and query.
type request struct {
	name string
	nth  int
}

var (
	randomName  = regexp.MustCompile(`(downloadrequests|events)/velero-skew-.*`)
	downloadURL = regexp.MustCompile(`("downloadURL":"[^"]*)"`)
)

// nameOf leaves out what differs from run to run.
func nameOf(r *http.Request) string {
	query := r.URL.Query()
	maps.DeleteFunc(query, func(key string, _ []string) bool { return !strings.HasSuffix(key, "Selector") && key != "continue" })
	if query.Has("continue") {
		query.Set("continue", "token")
	}
	return strings.TrimSuffix(r.Method+" "+randomName.ReplaceAllString(r.URL.Path, "$1/name")+"?"+query.Encode(), "?")
}

// wire lies between one run and both the API server and the bucket.
type wire struct {
	// The fault, if there is one, hits this request, and if it lasts all later ones of its name.
	fault   fault
	at      request
	lasting bool
	// waiting, if set, is called when the run starts to wait out a lasting fault.
	waiting func()

	mu       sync.Mutex
	requests map[string]int
	hits     int
}

func (w *wire) serve(out http.ResponseWriter, r *http.Request, next http.Handler) {
	name := nameOf(r)
	w.mu.Lock()
	if w.requests == nil {
		w.requests = map[string]int{}
	}
	w.requests[name]++
	nth := w.requests[name]
	hit := name == w.at.name && (nth == w.at.nth || w.lasting && nth > w.at.nth)
	if hit {
		w.hits++
	}
	w.mu.Unlock()
	if !hit {
		next.ServeHTTP(out, r)
		return
	}
	if w.lasting && w.waiting != nil {
		w.waiting()
	}
	w.fault.apply(out, r, next)
}

func (w *wire) seen() (requests map[string]int, hits int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.requests), w.hits
}

// marking adds a run's name to the signed URLs that it gets, since all runs share the bucket.
func marking(run string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.URL.Path, "/downloadrequests/") {
			next.ServeHTTP(w, r)
			return
		}
		answer := httptest.NewRecorder()
		next.ServeHTTP(answer, r)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(answer.Code)
		_, _ = w.Write(downloadURL.ReplaceAll(answer.Body.Bytes(), []byte(`$1&run=`+run+`"`)))
	})
}
