apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: join-job
spec:
  image: weir/cluster-job:0.1.0
  flinkVersion: v2_2
  serviceAccount: flink
  flinkConfiguration:
    high-availability.type: kubernetes
    high-availability.storageDir: file:///state/ha
    execution.checkpointing.dir: file:///state/checkpoints
    execution.checkpointing.savepoint-dir: file:///state/savepoints
    taskmanager.numberOfTaskSlots: "1"
    web.submit.enable: "false"
    metrics.reporter.prometheus.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
    metrics.reporter.prometheus.port: "9249"
  job:
    jarURI: local:///opt/flink/usrlib/weir-join-job-cluster.jar
    entryClass: dev.weir.job.JoinJob
    parallelism: 2
    upgradeMode: savepoint
  jobManager:
    replicas: 2
    resource: {cpu: 0.5, memory: 2048m}
  taskManager:
    resource: {cpu: 1, memory: 4096m}
  podTemplate:
    metadata:
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9249"}
    spec:
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, fsGroup: 9999}
      containers:
        - name: flink-main-container
          envFrom:
            - configMapRef: {name: weir-settings}
            - secretRef: {name: weir-kafka-client, optional: true}
          volumeMounts: [{name: state, mountPath: /state}]
      volumes:
        - name: state
          persistentVolumeClaim: {claimName: join-job-state}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: join-job-state
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 100Gi}
