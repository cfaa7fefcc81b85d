# Deleting one of these resources deletes its topic.
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: weir.events, labels: {strimzi.io/cluster: weir}}
spec:
  partitions: 2
  replicas: 3
  config: {message.timestamp.type: LogAppendTime, max.message.bytes: 8388608, min.insync.replicas: 2,
           cleanup.policy: delete, segment.ms: 86400000, retention.bytes: -1, retention.ms: 3283200000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: weir.fingerprints, labels: {strimzi.io/cluster: weir}}
spec:
  partitions: 2
  replicas: 3
  config: {message.timestamp.type: LogAppendTime, max.message.bytes: 8388608, min.insync.replicas: 2,
           cleanup.policy: delete, segment.ms: 86400000, retention.bytes: -1, retention.ms: 3283200000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: weir.reference, labels: {strimzi.io/cluster: weir}}
spec:
  partitions: 1
  replicas: 3
  config: {message.timestamp.type: LogAppendTime, max.message.bytes: 8388608, min.insync.replicas: 2,
           cleanup.policy: compact, segment.ms: 1800000, max.compaction.lag.ms: 86400000, delete.retention.ms: 16156800000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: weir.labels, labels: {strimzi.io/cluster: weir}}
spec:
  partitions: 1
  replicas: 3
  config: {message.timestamp.type: LogAppendTime, max.message.bytes: 8388608, min.insync.replicas: 2,
           cleanup.policy: "compact,delete", segment.ms: 1800000, max.compaction.lag.ms: 86400000,
           retention.bytes: -1, retention.ms: 16156800000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: weir.enriched, labels: {strimzi.io/cluster: weir}}
spec:
  partitions: 2
  replicas: 3
  config: {message.timestamp.type: LogAppendTime, max.message.bytes: 8388608, min.insync.replicas: 2,
           cleanup.policy: delete, segment.ms: 86400000, retention.bytes: -1, retention.ms: 3283200000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: weir.decisions, labels: {strimzi.io/cluster: weir}}
spec:
  partitions: 2
  replicas: 3
  config: {message.timestamp.type: LogAppendTime, max.message.bytes: 8388608, min.insync.replicas: 2,
           cleanup.policy: delete, segment.ms: 86400000, retention.bytes: -1, retention.ms: 3283200000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: weir.control, labels: {strimzi.io/cluster: weir}}
spec:
  partitions: 1
  replicas: 3
  config: {message.timestamp.type: LogAppendTime, max.message.bytes: 8388608, min.insync.replicas: 2,
           cleanup.policy: compact, segment.ms: 1800000, max.compaction.lag.ms: 86400000, delete.retention.ms: 3283200000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: weir.keys, labels: {strimzi.io/cluster: weir}}
spec:
  partitions: 1
  replicas: 3
  config: {message.timestamp.type: LogAppendTime, max.message.bytes: 8388608, min.insync.replicas: 2,
           cleanup.policy: compact, segment.ms: 1800000, max.compaction.lag.ms: 86400000, delete.retention.ms: 3283200000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: weir.dead-letters, labels: {strimzi.io/cluster: weir}}
spec:
  partitions: 2
  replicas: 3
  config: {message.timestamp.type: LogAppendTime, max.message.bytes: 8388608, min.insync.replicas: 2,
           cleanup.policy: delete, segment.ms: 86400000, retention.bytes: -1, retention.ms: 3283200000}
