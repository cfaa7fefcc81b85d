# PostgreSQL, through the CloudNativePG operator, which writes its URL to the secret weir-ledger-app.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: weir-ledger
spec:
  instances: 2
  # Allow 1.5 kB for each event within the ledger's span: see docs/operations/ledger.md.
  storage: {size: 100Gi}
  resources:
    requests: {cpu: 500m, memory: 2Gi}
