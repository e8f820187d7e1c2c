deprecated-versions:
  - version: jobs/v1beta1
    kind: Timer
    deprecated-in: v1.1.0
    removed-in: v1.2.0
    replacement-api: jobs/v1
    component: widget
  - version: jobs/v1beta1
    kind: Batch
    deprecated-in: v1.2.0
    removed-in: v1.5.0
    component: widget
