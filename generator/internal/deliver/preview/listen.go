package preview

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

var codeListen = diag.Define("cannot-listen", diag.Error)

// Listen opens a port of host. If move is set and the port is taken, it opens the next free one.
func Listen(ctx context.Context, host string, port int, move bool) (net.Listener, error) {
	const tries = 100
	host = strings.Trim(host, "[]")
	var first error
	for next := port; next == port || move && next < port+tries; next++ {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(next)))
		if err == nil {
			return listener, nil
		}
		first = cmp.Or(first, err)
		// An address that cannot be resolved is no better with another port.
		call, refused := errors.AsType[*os.SyscallError](first)
		if refused {
			first = call
		}
		move = move && refused
	}
	return nil, codeListen.At("", 0, "cannot listen on %s: %v", net.JoinHostPort(host, strconv.Itoa(port)), first).
		WithFix("Stop the program that has the port, or choose another with --port (0 takes any free one) or --bind.")
}

func isLoopback(address net.Addr) bool {
	tcp, ok := address.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

// Origin returns the scheme and host by which a browser on this machine reaches an address.
func Origin(address net.Addr) string { return homeURL(address, "") }

func homeURL(address net.Addr, base string) string {
	host := address.String()
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		host = "localhost:" + strconv.Itoa(tcp.Port)
	}
	return (&url.URL{Scheme: "http", Host: host, Path: base}).String()
}

// isLocalHost reports whether a Host header means this machine. A page of another site whose name has been made to
// resolve to loopback still sends its own name, and so cannot read unpublished notes.
func isLocalHost(header string) bool {
	host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: header}).Hostname()), ".")
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}
