apiVersion: jobs/v1beta1
kind: Timer
gates: {WarmCache: true, QuietBoot: false, NoWarmCache: true}
extraArgs:
  manifests: /etc/m
expr: rate(queue_wait_seconds_bucket[5m])
record: job:queue_wait_seconds:p99
