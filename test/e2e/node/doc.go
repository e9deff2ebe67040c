// Package node tests Velero and the plugin as they are deployed: in pods, from images, on a real
// kubelet. It judges a restore by what the containers see.
package node
