# docs/operations/deployment.md says what this needs, and what to edit.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: weir
resources:
  - settings.yaml
  - topics.yaml
  - ledger.yaml
  - join-job.yaml
  - ingest-service.yaml
  - fingerprint-service.yaml
  - decider.yaml
  - alert-service.yaml
  - ingress.yaml
