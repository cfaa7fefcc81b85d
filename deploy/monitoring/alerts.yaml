# Prometheus rules for one installation. docs/operations/runbook.md says what to do about each.
groups:
  - name: weir
    rules:
      - alert: WeirServiceMissing
        expr: absent(weir_ingest_waiting) or absent(weir_webhook_backlog) or absent(weir_fingerprints_refused_total)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "One of the three services has no instance that can be scraped."}
      - alert: WeirServiceRestarts
        expr: changes(process_start_time_seconds[15m]) > 2 and on (job, instance) last_over_time(weir_tick_age_seconds[15m])
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} keeps restarting."}
      - alert: WeirRedisDown
        expr: min(weir_redis_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "A service cannot use Redis."}
      - alert: WeirKafkaTakesNoTicks
        expr: max(weir_tick_age_seconds) > 15
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "An input partition takes no writes, so all decisions wait."}
      - alert: WeirDecisionsBehind
        expr: max(weir_job_lag_seconds) > 5
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Decisions are {{ $value | humanizeDuration }} behind."}
      # An unknown lag is NaN, which is neither above 5 nor below.
      - alert: WeirDecisionLagUnknown
        expr: absent(weir_job_lag_seconds >= 0)
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "No instance knows how far the job has come. It may not be running."}
      # Instances that are not ready, or not reachable, get no calls to refuse.
      - alert: WeirVerdictsStopped
        expr: sum(rate(weir_ingest_verdicts_total[10m])) == 0 and sum(rate(weir_ingest_verdicts_total[6h])) > 0.1
        labels: {severity: critical}
        annotations: {summary: "No call has had a verdict for ten minutes."}
      # Quarkus counts a failed call without its path, so these two pick ingest-service by one of its metrics.
      - alert: WeirCallsRefused
        expr: sum(rate(http_server_requests_seconds_count{status=~"429|5.."}[5m]) and on (job, instance) weir_ingest_waiting) > 0.1
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "Gateways get 429 or 5xx replies."}
      - alert: WeirCallsRejected
        expr: >-
          sum(rate(http_server_requests_seconds_count{status=~"4..", status!~"404|429"}[5m]) and on (job, instance) weir_ingest_waiting)
          > 0.05 * sum(rate(weir_ingest_verdicts_total[5m]))
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Many calls get no verdict, because their key or their body is wrong."}
      - alert: WeirPendingReplies
        expr: sum(rate(weir_ingest_pending_replies_total[5m])) > 0.05 * sum(rate(weir_ingest_verdicts_total[5m]))
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Many calls are answered without their decision."}
      - alert: WeirSlowDecisions
        expr: histogram_quantile(0.99, sum by (le) (rate(weir_ingest_decision_latency_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "One decision in a hundred takes over 250 ms."}
      # The usual share is that of the day before the last quarter of an hour, and 0 if that day had no decisions.
      - alert: WeirBlockRateJump
        expr: >-
          sum(rate(weir_decisions_total{verdict="block"}[5m])) / sum(rate(weir_decisions_total[5m]))
          > 0.05 + 2 * (sum(rate(weir_decisions_total{verdict="block"}[1d] offset 15m)) / sum(rate(weir_decisions_total[1d] offset 15m)) >= 0 or vector(0))
          and sum(increase(weir_decisions_total{verdict="block"}[5m])) >= 20
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $value | humanizePercentage }} of events are blocked, which is far more than usual."}
      - alert: WeirRuleBraked
        expr: sum(increase(weir_brake_trips_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "A brake has put a rule in shadow, so that rule stops nothing now."}
      - alert: WeirLedgerDown
        expr: min(weir_ledger_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "The ledger is down, slow or full. Payments go on, but analysts and webhooks wait."}
      - alert: WeirLedgerBehind
        expr: max by (follower) (weir_ledger_lag_records) > 10000
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "The ledger is behind Kafka for its {{ $labels.follower }}."}
      - alert: WeirErasureUnfinished
        expr: max(weir_erasures_unfinished) > 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "An erasure is recorded, and Weir has not been able to finish it."}
      # Each instance sweeps every six hours, and one is enough.
      - alert: WeirSweepOverdue
        expr: min(weir_sweep_age_seconds) > 86400
        labels: {severity: warning}
        annotations: {summary: "No outdated personal data has been removed from Kafka for a day."}
      - alert: WeirLowMatchRate
        expr: sum(rate(weir_fingerprint_joins_total{status="missing"}[15m])) > sum(rate(weir_fingerprint_joins_total{status="matched"}[15m]))
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "Most events with a device get no fingerprint."}
      - alert: WeirFingerprintBytesUsedUp
        expr: sum(increase(weir_fingerprints_refused_total{reason="total_bytes"}[10m])) > 0
        labels: {severity: warning}
        annotations: {summary: "Reports are refused, because the sdk key has used up its bytes for the day."}
      - alert: WeirClockSteppedBack
        expr: max(weir_clock_step_back_seconds) > 1
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "A broker's clock is behind the log's time."}
      - alert: WeirLateMessages
        expr: sum(increase(flink_taskmanager_job_task_operator_lateMessages[10m])) > 0
        labels: {severity: warning}
        annotations: {summary: "The job met a record after its time had passed."}
      # A service meets these as it starts, before its first scrape, so increase() alone would miss them.
      - alert: WeirLogGap
        expr: max(weir_log_gaps_total) > 0
        labels: {severity: critical}
        annotations: {summary: "Kafka dropped records before Weir had read them."}
      - alert: WeirDeadLetters
        expr: >-
          sum(increase(weir_dead_letters_total[10m])) > 0 or sum(weir_dead_letters_total unless weir_dead_letters_total offset 10m) > 0
          or sum(increase(flink_taskmanager_job_task_operator_deadLetters[10m])) > 0
        labels: {severity: warning}
        annotations: {summary: "Records could not be read."}
      - alert: WeirWebhookBacklog
        expr: max(weir_webhook_backlog) > 1000
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} webhooks wait for delivery."}
      - alert: WeirWebhooksFailing
        expr: sum(increase(weir_webhook_attempts_total{outcome!="delivered"}[1h])) > sum(increase(weir_webhook_attempts_total{outcome="delivered"}[1h])) + 5
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "Most attempts to deliver a webhook fail."}
      - alert: WeirWebhookDisabled
        expr: min by (endpoint) (weir_webhook_enabled) == 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "Webhook endpoint {{ $labels.endpoint }} is disabled."}
      - alert: WeirNoCheckpoints
        expr: sum(increase(flink_jobmanager_job_numberOfCompletedCheckpoints[10m])) == 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "The job completes no checkpoints."}
      - alert: WeirJobRestarts
        expr: sum(increase(flink_jobmanager_job_numRestarts[15m])) > 3
        labels: {severity: warning}
        annotations: {summary: "The job keeps restarting."}
