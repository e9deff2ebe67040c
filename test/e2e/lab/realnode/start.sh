# Runs containerd and a kubelet, in the node's folder and in namespaces of its own.
hostname {{.Name}}

# The kubelet would set these, and does not start if it cannot. It reads plain files instead.
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
	kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
	file=$(mktemp -p /run)
	echo "${setting#*=}" >"$file"
	mount --bind "$file" "/proc/sys/${setting%=*}"
done
mount --make-rshared /

# No other node can see these disks.
for disk in $(seq {{.Disks}}); do mkdir -p "/var/lib/disks/$disk"; done

# As rootless, runc does without cgroups. So no limit on memory is enforced.
printf '#!/bin/sh\nexec runc --rootless=true "$@"\n' >/run/runc-without-cgroups
chmod +x /run/runc-without-cgroups

containerd --config containerd.toml &
until [ -S /run/containerd/containerd.sock ]; do
	kill -0 $!
	sleep 0.1
done
for image in "$IMAGES"/*.tar; do ctr --namespace k8s.io images import "$image"; done
"$KUBELET" --config kubelet.yaml --kubeconfig "$KUBECONFIG" --node-ip {{.IP}} \
	--container-runtime-endpoint unix:///run/containerd/containerd.sock
