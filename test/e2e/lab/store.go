package lab

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
)

const bucket = "velero"

// An Interceptor answers a request in place of next, or passes it on.
type Interceptor func(w http.ResponseWriter, r *http.Request, next http.Handler)

// Store is an S3 server with one bucket, held in memory.
type Store struct {
	server      *httptest.Server
	backend     *s3mem.Backend
	downloads   atomic.Int64
	interceptor atomic.Pointer[Interceptor]
}

func startStore(useTLS bool) (*Store, error) {
	s := &Store{backend: s3mem.New()}
	if err := s.backend.CreateBucket(bucket); err != nil {
		return nil, fmt.Errorf("creating the bucket: %w", err)
	}
	s3 := gofakes3.New(s.backend).Server()
	s.server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("X-Amz-Signature") {
			s.downloads.Add(1)
			if intercept := s.interceptor.Load(); intercept != nil && *intercept != nil {
				(*intercept)(w, r, s3)
				return
			}
		}
		s3.ServeHTTP(w, r)
	}))
	s.server.Config.ErrorLog = log.New(io.Discard, "", 0)
	if useTLS {
		s.server.StartTLS()
	} else {
		s.server.Start()
	}
	return s, nil
}

// Downloads counts the requests for signed URLs, which answer DownloadRequests.
// Velero's own reads are not among them.
func (s *Store) Downloads() int { return int(s.downloads.Load()) }

// InterceptDownloads puts a fault in front of signed URLs. Nil removes it.
func (s *Store) InterceptDownloads(intercept Interceptor) { s.interceptor.Store(&intercept) }

func (s *Store) stop() {
	if s != nil {
		s.server.CloseClientConnections()
		s.server.Close()
	}
}

func (s *Store) put(key string, data []byte) error {
	if _, err := s.backend.PutObject(bucket, key, map[string]string{}, bytes.NewReader(data), int64(len(data)), nil); err != nil {
		return fmt.Errorf("storing %s: %w", key, err)
	}
	return nil
}

func (s *Store) get(key string) ([]byte, error) {
	obj, err := s.backend.GetObject(bucket, key, nil)
	if err != nil {
		return nil, fmt.Errorf("reading %s from the bucket: %w", key, err)
	}
	data, err := io.ReadAll(obj.Contents)
	return data, errors.Join(err, obj.Contents.Close())
}

func (s *Store) getGzipped(key string) ([]byte, error) {
	data, err := s.get(key)
	if err != nil {
		return nil, err
	}
	return gunzip(data)
}
