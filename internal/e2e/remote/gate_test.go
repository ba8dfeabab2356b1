package remote_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestOriginAndHost(t *testing.T) {
	t.Parallel()
	s := newSite(t, "SACCADE_HTTP__ALLOWED_HOSTS=desk.test", "SACCADE_HTTP__ALLOWED_ORIGINS=https://app.test/")
	key := s.key("a")
	s.serve()
	for _, tt := range []struct {
		header, value string
		status        int
	}{
		{"Host", "localhost:3010", 200}, {"Host", "[::1]:3010", 200}, {"Host", "DESK.test.", 200},
		{"Host", "other.test", 403}, {"Host", "localhost.other.test", 403},
		{"Origin", s.url, 200}, {"Origin", "https://app.test", 200},
		{"Origin", "http://app.test", 403}, {"Origin", "https://app.test.other.test", 403}, {"Origin", "null", 403}, {"Origin", "http://localhost:1", 403},
	} {
		if got := s.post(listTools, headers{"X-API-Key": key, tt.header: tt.value}); got.status != tt.status {
			t.Errorf("%v: got %d %.200s", tt, got.status, got.body)
		}
	}
	preflight := s.send("OPTIONS", "/mcp", "", headers{"Origin": "https://app.test", "Access-Control-Request-Headers": "x-api-key"}).want(t, 204, "").header
	if preflight.Get("Access-Control-Allow-Origin") != "https://app.test" || preflight.Get("Access-Control-Allow-Headers") != "x-api-key" {
		t.Errorf("the preflight gave %v", preflight)
	}
	s.send("OPTIONS", "/mcp", "", headers{"Origin": "https://other.test"}).want(t, 403, "allowed_origins")

	s.env = append(s.env, "SACCADE_HTTP__ALLOWED_ORIGINS=app.test")
	s.refuses("https://app.example.com", serveHTTP...)
}

func TestBodies(t *testing.T) {
	t.Parallel()
	s := newSite(t, "SACCADE_HTTP__MAX_BODY_BYTES=1000")
	key := s.key("a")
	s.serve()
	padded := listTools + strings.Repeat(" ", 1000-len(listTools))
	s.post(padded, with(key)).want(t, 200, `"click"`)
	s.post(padded+" ", with(key)).want(t, 413, "over 1000 bytes")
	for _, body := range []string{"", "{", "[]", "null", `{"id":1}`, strings.Repeat("[", 900)} {
		s.post(body, with(key)).want(t, 400, "")
	}
}

func TestRateLimit(t *testing.T) {
	t.Parallel()
	s := newSite(t, "SACCADE_HTTP__REQUESTS_PER_SECOND=1")
	busy, calm := s.key("busy"), s.key("calm")
	s.serve()
	exhaust := func(key string, usual int) {
		t.Helper()
		s.post(listTools, with(key)).want(t, usual, "")
		var got response
		desktest.Eventually(t, "a refusal", func() bool {
			got = s.post(listTools, with(key))
			return got.status != usual
		})
		if got.want(t, 429, "rate_limited").header.Get("Retry-After") != "1" {
			t.Errorf("no Retry-After in %v", got.header)
		}
	}
	exhaust("not-a-key", 401)
	exhaust(busy, 200)
	agent.WantIn(t, s.run("audit", "list", "--key", "busy"), ": 429", "refused: rate_limited")
	s.post(toolCall(1, "stop", args{}), with(busy)).want(t, 200, "stopped")
	s.post(toolCall(1, "press", args{"keys": "a"}), with(calm)).want(t, 200, "key busy")
	desktest.Eventually(t, "the allowance to return", func() bool { return s.post(listTools, with(busy)).status == 200 })
}

// certify writes a new self-signed certificate, and returns a client that trusts it alone.
func certify(t *testing.T, certFile, keyFile string) *http.Client {
	t.Helper()
	must := func(der []byte, err error) []byte {
		if err != nil {
			t.Fatal(err)
		}
		return der
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(nil, err)
	form := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, form, form, key.Public(), key))})
	writeFile(t, certFile, string(cert))
	writeFile(t, keyFile, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(cert)
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: true}}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	s := newSite(t, "SACCADE_HTTP__TLS_CERT="+certFile)
	key := s.key("a")
	s.web = certify(t, certFile, keyFile)
	s.refuses("http.tls_key", serveHTTP...)
	s.env = append(s.env, "SACCADE_HTTP__TLS_KEY="+keyFile)
	s.serve("--category", "admin")
	for _, protocol := range []string{oldProtocol, newProtocol} {
		s.connect(key, protocol, nil).Do("metrics", args{})
	}

	s.web = certify(t, certFile, keyFile)
	desktest.Eventually(t, "the renewed certificate", func() bool {
		_, err := s.request(t.Context(), "GET", "/health", "", nil)
		return err == nil
	})
	s.url = strings.Replace(s.url, "https", "http", 1)
	s.send("GET", "/health", "", nil).want(t, 400, "HTTPS")
}

func TestRefusedRequestsAreRecordedAndFillNoLog(t *testing.T) {
	t.Parallel()
	s := newSite(t, "SACCADE_HTTP__MAX_BODY_BYTES=1000")
	key := s.key("ann")
	s.serve()
	const wrong = "a-mistyped-key-of-someone"
	for range 20 {
		s.post(listTools, with(wrong)).want(t, 401, "unknown")
		s.post(listTools, headers{"Origin": "https://other.test"}).want(t, 403, "allowed_origins")
		s.post(strings.Repeat(" ", 1001), with(key)).want(t, 413, "over 1000 bytes")
	}
	listed := s.run("audit", "list")
	agent.WantIn(t, listed, "from 127.0.0.1: 401", "from 127.0.0.1: 403", "refused: denied")
	agent.WantIn(t, s.run("audit", "list", "--key", "ann"), "from 127.0.0.1: 413")
	if strings.Count(listed, "refused") != 3 || strings.Count(s.log(), "request refused") != 3 || strings.Contains(listed+s.log(), wrong) {
		t.Errorf("want one line for each kind, without the key's text:\n%s\n%s", listed, s.log())
	}
	s.run("audit", "verify")
}
