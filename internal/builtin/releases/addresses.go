package releases

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	netutils "k8s.io/utils/net"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
)

// addresses are those in which a newer target rejects leading zeros, the IPv4-mapped form,
// and bits that are set past a subnet's prefix.
func addresses() []rule {
	entry := func(respell func(string) string, kinds []string, paths ...string) rule {
		return rule{
			Doc: "B8", Code: finding.AmbiguousAddress, Since: 36, Kinds: kinds, Paths: paths,
			When:    func(s *site) bool { return s.Object["addressType"] != "FQDN" && respell(s.Text()) != s.Text() },
			Message: "the target rejects an IP address or a subnet in an ambiguous form", Fix: "Write it with no leading zeros, IPv4-mapped form or host bits",
			Repair: func(s *site) bool {
				s.Detail = fmt.Sprintf("%q is written %s, ", s.Text(), respell(s.Text()))
				return s.Set(respell(s.Text()))
			},
			Repaired: "as Kubernetes read it, because the target rejects the ambiguous form",
		}
	}
	return rejections(catalog.AnySource, []rule{
		entry(respellCIDR, list(networkPolicy), below(networkPeers(), "ipBlock.cidr", "ipBlock.except[]")...),
		entry(respellCIDR, list("Service"), "spec.loadBalancerSourceRanges[]"),
		entry(respellIP, list("Service"), "spec.externalIPs[]"),
		entry(respellIP, list("Endpoints"), "subsets[].addresses[].ip", "subsets[].notReadyAddresses[].ip"),
		entry(respellIP, list("EndpointSlice.discovery.k8s.io"), "endpoints[].addresses[]"),
		entry(respellIP, nil, "spec.hostAliases[].ip", "spec.dnsConfig.nameservers[]"),
	})
}

// respellIP returns its argument unless that is an address in an ambiguous form.
func respellIP(text string) string {
	if strict, err := netip.ParseAddr(text); err == nil && !strict.Is4In6() {
		return text
	}
	if addr, ok := ParseLegacyIP(text); ok {
		return addr.Unmap().String()
	}
	return text
}

// respellCIDR returns its argument unless that is a subnet in an ambiguous form.
func respellCIDR(text string) string {
	trimmed := strings.TrimSpace(text)
	if strict, err := netip.ParsePrefix(trimmed); err == nil && strict == strict.Masked() && !strict.Addr().Is4In6() {
		return text
	}
	if prefix, ok := ParseLegacyCIDR(trimmed); ok {
		return prefix.String()
	}
	return text
}

// ParseLegacyIP reads leading zeros as decimal, as Kubernetes always has.
func ParseLegacyIP(text string) (netip.Addr, bool) {
	if addr, err := netip.ParseAddr(text); err == nil {
		return addr, true
	}
	addr, ok := netip.AddrFromSlice(netutils.ParseIPSloppy(text))
	return addr.Unmap(), ok
}

// ParseLegacyCIDR reads a subnet in any form that Kubernetes has taken.
func ParseLegacyCIDR(text string) (netip.Prefix, bool) {
	ip, length, _ := strings.Cut(text, "/")
	addr, ok := ParseLegacyIP(ip)
	bits, err := strconv.Atoi(length)
	if !ok || err != nil {
		return netip.Prefix{}, false
	}
	if addr.Is4In6() {
		addr, bits = addr.Unmap(), bits-96
	}
	prefix, err := addr.Prefix(bits)
	return prefix, err == nil
}
