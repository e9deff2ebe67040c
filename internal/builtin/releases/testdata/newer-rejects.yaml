examples:
- {name: B1 a mount without a volume, source: 29, target: 34, kind: StatefulSet, container: {volumeMounts: [{name: data, mountPath: /d}]}, is: rejected}
- name: B1 a mount of a claim template
  source: 29
  target: 34
  kind: StatefulSet
  container: {volumeMounts: [{name: data, mountPath: /d}]}
  spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}
  is: quiet
- {name: B1 no image, source: 29, target: 34, kind: StatefulSet, container: {image: ""}, is: rejected}
- {name: B1 no access mode, source: 29, target: 34, kind: StatefulSet, spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 1Gi}}}}]}, is: rejected}
- name: B2 a StatefulSet without its group
  target: 34
  object: {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 2, scaleTargetRef: {kind: StatefulSet, name: x}}}
  is: rejected
  repair: {spec.scaleTargetRef.apiVersion: apps/v1}
- {name: B3 a network sysctl, source: 24, target: 34, pod: &sysctl {hostNetwork: true, securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}}, is: rejected}
- {name: B3 in a StatefulSet that is not validated, source: 24, target: 32, kind: StatefulSet, pod: *sysctl, is: template-rejected}
- {name: B3 an IPC sysctl, source: 24, target: 34, pod: {hostIPC: true, securityContext: {sysctls: [{name: kernel.shmmax, value: "1"}]}}, is: rejected}
- {name: B3 in the pod's own namespace, source: 24, target: 34, pod: {hostIPC: true, securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}}, is: quiet}
- name: B4 a zone in the schedule
  source: 24
  target: 34
  object: {apiVersion: batch/v1, kind: CronJob, spec: {schedule: "CRON_TZ=Europe/Paris 0 1 * * *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}}}}
  is: rejected
  repair: {spec.schedule: "0 1 * * *", spec.timeZone: Europe/Paris}
- name: B5 in a pod's affinity
  source: 24
  target: 34
  pod: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: &bad {matchExpressions: [{key: a, operator: In, values: [b, "c d"]}]}}]}}}
  is: rejected
  repair: {"spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[0].values": [b]}
- name: B6 in an expression
  source: 24
  target: 34
  pod: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: *bad}]}
  is: rejected
  repair: {"spec.topologySpreadConstraints[0].labelSelector.matchExpressions[0].values": [b]}
- {name: B6 in matchLabels, source: 24, target: 34, pod: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: "c d"}}}]}, is: rejected}
- name: B7 in a volume's affinity
  source: 29
  target: 34
  object: {apiVersion: v1, kind: PersistentVolume, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /d}, nodeAffinity: {required: {nodeSelectorTerms: [*bad]}}}}
  is: rejected
  repair: {"spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].values": [b]}
- {name: B8 leading zeros, source: 34, target: 36, pod: {hostAliases: [{ip: 192.000.002.001, hostnames: [a]}]}, is: rejected, repair: {"spec.hostAliases[0].ip": 192.0.2.1}}
- {name: B9 a service name with a dot, source: 24, target: 34, kind: StatefulSet, spec: {serviceName: a.b}, is: rejected}
- name: B12 two that differ in case
  source: 24
  target: 34
  object: {apiVersion: v1, kind: Service, metadata: {annotations: {service.kubernetes.io/topology-aware-hints: auto, service.kubernetes.io/topology-mode: Auto}}, spec: {ports: [{port: 80}]}}
  is: rejected
  repair: {'metadata.annotations["service.kubernetes.io/topology-mode"]': null}
- {name: B13 half a page, source: 18, target: 34, container: {resources: {limits: {memory: 1Gi, hugepages-2Mi: 3Mi}}}, is: rejected}
- {name: B13 whole pages, source: 18, target: 34, container: {resources: {limits: {memory: 1Gi, hugepages-2Mi: 4Mi}}}, is: quiet}
- {name: B14 a word, source: 18, target: 34, annotations: {controller.kubernetes.io/pod-deletion-cost: high}, is: rejected, repair: {metadata.annotations: null}}
- {name: B14 a plus sign, source: 18, target: 34, annotations: {controller.kubernetes.io/pod-deletion-cost: "+1"}, is: rejected, repair: {metadata.annotations: null}}
- {name: B14 a negative cost, source: 18, target: 34, annotations: {controller.kubernetes.io/pod-deletion-cost: "-5"}, is: quiet}
- {name: B15 unmasked, source: 29, target: 34, container: {securityContext: {procMount: Unmasked}}, is: rejected, repair: {"spec.containers[0].securityContext.procMount": Default}}
- {name: B15 from an unknown release, target: 34, container: {securityContext: {procMount: Unmasked}}, is: rejected}
- name: B16 a device in a user namespace
  source: 33
  target: 34
  container: {volumeDevices: [{name: v, devicePath: /dev/v}]}
  pod: {hostUsers: false, volumes: [{name: v, persistentVolumeClaim: {claimName: c}}]}
  is: rejected
- {name: B17 a path that leaves the volume, source: 29, target: 34, pod: {volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: a/../token}}]}}]}, is: rejected}
- {name: B17 dots in a name, source: 29, target: 34, pod: {volumes: [{name: v, projected: {sources: [{serviceAccountToken: {path: a..token}}]}}]}, is: quiet}
- name: C1 pod anti-affinity
  source: 34
  target: 34
  kind: Pod
  pod:
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, matchLabelKeys: [app], labelSelector: {matchExpressions: [{key: tier, operator: In, values: [db]}, &added {key: app, operator: In, values: [x]}]}}
  is: rejected
  repair: {"spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions": [{key: tier, operator: In, values: [db]}]}
- name: C2 topology spread
  source: 34
  target: 34
  kind: Pod
  pod: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [app], labelSelector: {matchExpressions: [*added]}}]}
  is: rejected
  repair: {"spec.topologySpreadConstraints[0].labelSelector.matchExpressions": null}
- name: C3 a Pod that someone debugged
  source: 34
  target: 34
  kind: Pod
  pod: {ephemeralContainers: [{name: debugger, image: shell}]}
  is: rejected
  repair: {spec.ephemeralContainers: null}
- name: C5 both families, filled in
  source: 29
  target: 34
  ranges: [192.0.2.0/24]
  object: &both {apiVersion: v1, kind: Service, spec: {ports: [{port: 80}], selector: {app: x}, ipFamilyPolicy: PreferDualStack, ipFamilies: [IPv4, IPv6]}}
  is: rejected
  repair: {spec.ipFamilies: null}
- {name: C5 a target that does not show its families, source: 29, target: 34, object: *both, is: warning}
- {name: C5 both families required, source: 29, target: 34, ranges: [192.0.2.0/24], object: {apiVersion: v1, kind: Service, spec: {ports: [{port: 80}], ipFamilyPolicy: RequireDualStack}}, is: rejected}
- {name: C5 the usual family, source: 29, target: 34, object: {apiVersion: v1, kind: Service, spec: {ports: [{port: 80}], ipFamilyPolicy: SingleStack, ipFamilies: [IPv4]}}, is: quiet}
- {name: C5 headless without a selector, source: 29, target: 34, object: {apiVersion: v1, kind: Service, spec: {clusterIP: None, ipFamilyPolicy: RequireDualStack, ipFamilies: [IPv4, IPv6]}}, is: quiet}
