// Package kubernetes is all that annals knows of Kubernetes by name. It is data only, so a fork reads the same.
package kubernetes

import (
	"maps"
	"slices"
)

// sigs are the special interest groups, past and present. Those marked head sections of older releases by their bare names.
var sigs = map[string]bool{
	"api-machinery": true, "apps": true, "architecture": true, "auth": true, "autoscaling": true, "aws": true, "azure": true,
	"cli": true, "cloud-provider": true, "cluster-lifecycle": true, "gcp": true, "instrumentation": true, "multicluster": true,
	"network": true, "node": true, "openstack": true, "release": true, "scalability": true, "scheduling": true, "storage": true,
	"testing": true, "vmware": true, "windows": true,

	"big-data": false, "cluster-ops": false, "contributor-experience": false, "docs": false, "etcd": false, "federation": false,
	"ibmcloud": false, "k8s-infra": false, "pm": false, "security": false, "service-catalog": false, "ui": false,
	"usability": false, "vsphere": false,
}

// SIGs returns the names of all SIGs, sorted.
func SIGs() []string { return slices.Sorted(maps.Keys(sigs)) }

// HeadsSections reports whether a SIG's bare name, such as Storage, stands for it in a heading.
func HeadsSections(sig string) bool { return sigs[sig] }

// Spelling has the words of SIGs' names that krel does not simply capitalize.
var Spelling = map[string]string{
	"api": "API", "aws": "AWS", "cli": "CLI", "gcp": "GCP", "ui": "UI", "vsphere": "vSphere", "vmware": "VMWare", "openstack": "OpenStack",
}

// Components are the programs that Kubernetes ships.
var Components = []string{
	"kube-apiserver", "kube-controller-manager", "cloud-controller-manager", "kube-scheduler", "kube-proxy", "kubelet", "kubeadm", "kubectl",
}
