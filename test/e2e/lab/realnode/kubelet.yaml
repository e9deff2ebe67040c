apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
address: {{.IP}}
healthzPort: 0
# Only the tests' own network namespace reaches it.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
makeIPTablesUtilChains: false
oomScoreAdj: 0
resolvConf: /dev/null
volumePluginDir: /var/lib/kubelet/volume-plugins
# No image can be pulled again, and a full disk is not what is tested.
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 1Mi}
kubeAPIQPS: 100
kubeAPIBurst: 100
