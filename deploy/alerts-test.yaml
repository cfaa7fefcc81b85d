# For "promtool test rules". Each case is an hour of scrapes, a minute apart, and lists every alert that fires at one moment.
rule_files: [monitoring/alerts.yaml]
tests:
  - name: All is well
    interval: 1m
    input_series:
      - &ingest {series: weir_ingest_waiting, values: 0x60}
      - &alerts {series: weir_webhook_backlog, values: 0x60}
      - &devices {series: 'weir_fingerprints_refused_total{reason="origin"}', values: 0+1x60}
      - &current {series: weir_job_lag_seconds, values: 0.2x60}
      - &verdicts {series: weir_ingest_verdicts_total, values: 0+600x60}
      - {series: 'weir_job_lag_seconds{instance="starting"}', values: &unknown NaN NaN NaN NaN NaN NaN NaN NaN}
      - {series: weir_redis_up, values: 1x60}
      - {series: weir_ledger_up, values: 0 1x59}
      - {series: weir_ledger_lag_records, values: 250x60}
      - {series: weir_log_gaps_total, values: 0x60}
      - {series: weir_dead_letters_total, values: 0x60}
      - {series: weir_tick_age_seconds, values: 1x60}
      - {series: weir_ingest_pending_replies_total, values: 0+1x60}
      - {series: 'http_server_requests_seconds_count{status="422", uri="UNKNOWN"}', values: 0+1x60}
      - {series: 'http_server_requests_seconds_count{status="401", job="another program"}', values: 0+600x60}
      - {series: 'weir_webhook_attempts_total{outcome="delivered"}', values: 0+10x60}
      - {series: 'weir_webhook_attempts_total{outcome="retrying"}', values: 0+1x60}
      - {series: 'process_start_time_seconds{job="another program"}', values: 0+60x60}
      - {series: flink_jobmanager_job_numberOfCompletedCheckpoints, values: 0+2x60}
    promql_expr_test:
      - {expr: &firing 'group by (alertname) (ALERTS{alertstate="firing"})', eval_time: 7m, exp_samples: []}
      - {expr: *firing, eval_time: 60m, exp_samples: []}
  - name: Nobody has paid yet
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_ingest_verdicts_total', values: 0x60}]
    promql_expr_test: [{expr: *firing, eval_time: 30m, exp_samples: []}]
  - name: fingerprint-service is gone
    interval: 1m
    input_series: [*ingest, *alerts, *current]
    promql_expr_test: [{expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="WeirServiceMissing"}', value: 1}]}]
  - name: ingest-service is gone
    interval: 1m
    input_series: [*alerts, *devices, *current]
    promql_expr_test: [{expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="WeirServiceMissing"}', value: 1}]}]
  - name: alert-service is gone
    interval: 1m
    input_series: [*ingest, *devices]
    promql_expr_test: [{expr: *firing, eval_time: 6m, exp_samples: [{labels: '{alertname="WeirServiceMissing"}', value: 1}, {labels: '{alertname="WeirDecisionLagUnknown"}', value: 1}]}]
  - name: A service crashes every minute
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_tick_age_seconds', values: 1x60},
      {series: 'process_start_time_seconds', values: 0+60x60}]
    promql_expr_test: [{expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="WeirServiceRestarts"}', value: 1}]}]
  - name: Redis is down, and unready pods count no 503
    interval: 1m
    input_series: [*ingest, *alerts, *devices,
      {series: 'weir_redis_up', values: 0x60},
      {series: 'weir_job_lag_seconds', values: *unknown}]
    promql_expr_test: [{expr: *firing, eval_time: 2m, exp_samples: [{labels: '{alertname="WeirRedisDown"}', value: 1}]}]
  - name: The job has never run
    interval: 1m
    input_series: [*ingest, *alerts, *devices,
      {series: 'weir_job_lag_seconds', values: *unknown}]
    promql_expr_test: [{expr: *firing, eval_time: 6m, exp_samples: [{labels: '{alertname="WeirDecisionLagUnknown"}', value: 1}]}]
  - name: The job has stopped
    interval: 1m
    input_series: [*ingest, *alerts, *devices,
      {series: 'weir_job_lag_seconds', values: 0+60x60}]
    promql_expr_test: [{expr: *firing, eval_time: 4m, exp_samples: [{labels: '{alertname="WeirDecisionsBehind"}', value: 1}]}]
  - name: Kafka is down
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_tick_age_seconds', values: 0+60x60}]
    promql_expr_test: [{expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="WeirKafkaTakesNoTicks"}', value: 1}]}]
  - name: No call arrives any more
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_ingest_verdicts_total', values: 0+600x30 18000x30}]
    promql_expr_test: [{expr: *firing, eval_time: 45m, exp_samples: [{labels: '{alertname="WeirVerdictsStopped"}', value: 1}]}]
  - name: Gateways get 503
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current, *verdicts,
      {series: 'http_server_requests_seconds_count{status="503", uri="UNKNOWN"}', values: 0+60x60}]
    promql_expr_test: [{expr: *firing, eval_time: 10m, exp_samples: [{labels: '{alertname="WeirCallsRefused"}', value: 1}]}]
  - name: One gateway's key was revoked
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current, *verdicts,
      {series: 'http_server_requests_seconds_count{status="401", uri="UNKNOWN"}', values: 0+60x60}]
    promql_expr_test: [{expr: *firing, eval_time: 15m, exp_samples: [{labels: '{alertname="WeirCallsRejected"}', value: 1}]}]
  - name: Replies are pending
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current, *verdicts,
      {series: 'weir_ingest_pending_replies_total', values: 0+60x60}]
    promql_expr_test: [{expr: *firing, eval_time: 15m, exp_samples: [{labels: '{alertname="WeirPendingReplies"}', value: 1}]}]
  - name: Decisions are slow
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_ingest_decision_latency_seconds_bucket{le="0.25"}', values: 0+90x60},
      {series: 'weir_ingest_decision_latency_seconds_bucket{le="1"}', values: 0+100x60},
      {series: 'weir_ingest_decision_latency_seconds_bucket{le="+Inf"}', values: 0+100x60}]
    promql_expr_test: [{expr: *firing, eval_time: 15m, exp_samples: [{labels: '{alertname="WeirSlowDecisions"}', value: 1}]}]
  - name: One instance cannot use the ledger
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_ledger_up{instance="a"}', values: 1x60},
      {series: 'weir_ledger_up{instance="b"}', values: 0x60}]
    promql_expr_test: [{expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="WeirLedgerDown"}', value: 1}]}]
  - name: The ledger is behind
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_ledger_lag_records{follower="decisions"}', values: 20000x60}]
    promql_expr_test: [{expr: *firing, eval_time: 6m, exp_samples: [{labels: '{alertname="WeirLedgerBehind"}', value: 1}]}]
  - name: Fingerprints are missing
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_fingerprint_joins_total{status="missing"}', values: 0+9x60},
      {series: 'weir_fingerprint_joins_total{status="matched"}', values: 0+1x60}]
    promql_expr_test: [{expr: *firing, eval_time: 35m, exp_samples: [{labels: '{alertname="WeirLowMatchRate"}', value: 1}]}]
  - name: The sdk key has no bytes left
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_fingerprints_refused_total{reason="total_bytes"}', values: 0 0 5}]
    promql_expr_test: [{expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="WeirFingerprintBytesUsedUp"}', value: 1}]}]
  - name: A broker's clock stepped back
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_clock_step_back_seconds', values: 30x60}]
    promql_expr_test: [{expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="WeirClockSteppedBack"}', value: 1}]}]
  - name: The job met a late record
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'flink_taskmanager_job_task_operator_lateMessages', values: 0 0 1}]
    promql_expr_test: [{expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="WeirLateMessages"}', value: 1}]}]
  - name: A service met a gap as it started
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_log_gaps_total', values: 1x60}]
    promql_expr_test: [{expr: *firing, eval_time: 1m, exp_samples: [{labels: '{alertname="WeirLogGap"}', value: 1}]}]
  - name: A service met an unreadable record as it started
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_dead_letters_total', values: 1x60}]
    promql_expr_test: [{expr: *firing, eval_time: 1m, exp_samples: [{labels: '{alertname="WeirDeadLetters"}', value: 1}]}]
  - name: A service met one later
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_dead_letters_total', values: 0x20 1}]
    promql_expr_test: [{expr: *firing, eval_time: 22m, exp_samples: [{labels: '{alertname="WeirDeadLetters"}', value: 1}]}]
  - name: The job met one
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'flink_taskmanager_job_task_operator_deadLetters', values: 0 0 1}]
    promql_expr_test: [{expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="WeirDeadLetters"}', value: 1}]}]
  - name: Webhooks pile up
    interval: 1m
    input_series: [*ingest, *devices, *current,
      {series: 'weir_webhook_backlog', values: 2000x60}]
    promql_expr_test: [{expr: *firing, eval_time: 16m, exp_samples: [{labels: '{alertname="WeirWebhookBacklog"}', value: 1}]}]
  - name: A quiet receiver is down
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_webhook_attempts_total{outcome="retrying"}', values: 0+1x60},
      {series: 'weir_webhook_attempts_total{outcome="delivered"}', values: 0x60}]
    promql_expr_test: [{expr: *firing, eval_time: 25m, exp_samples: [{labels: '{alertname="WeirWebhooksFailing"}', value: 1}]}]
  - name: An endpoint is disabled
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_webhook_enabled', values: 0x60}]
    promql_expr_test: [{expr: *firing, eval_time: 16m, exp_samples: [{labels: '{alertname="WeirWebhookDisabled"}', value: 1}]}]
  - name: The job restarts, and completes no checkpoint
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'flink_jobmanager_job_numberOfCompletedCheckpoints', values: 7x60},
      {series: 'flink_jobmanager_job_numRestarts', values: 0+1x60}]
    promql_expr_test: [{expr: *firing, eval_time: 10m, exp_samples: [{labels: '{alertname="WeirNoCheckpoints"}', value: 1}, {labels: '{alertname="WeirJobRestarts"}', value: 1}]}]
  - name: A new rule blocks 40%, where 2% were usual
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_decisions_total{verdict="allow"}', values: 0+588x40 23880+360x19},
      {series: 'weir_decisions_total{verdict="block"}', values: 0+12x40 720+240x19}]
    promql_expr_test:
      - {expr: *firing, eval_time: 40m, exp_samples: []}
      - {expr: *firing, eval_time: 45m, exp_samples: [{labels: '{alertname="WeirBlockRateJump"}', value: 1}]}
  - name: A fifth is always blocked
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_decisions_total{verdict="allow"}', values: 0+480x60},
      {series: 'weir_decisions_total{verdict="block"}', values: 0+120x60}]
    promql_expr_test: [{expr: *firing, eval_time: 45m, exp_samples: []}]
  - name: A quiet night has a few blocks
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_decisions_total{verdict="allow"}', values: 0+1x60},
      {series: 'weir_decisions_total{verdict="block"}', values: 0x40 2+2x19}]
    promql_expr_test: [{expr: *firing, eval_time: 50m, exp_samples: []}]
  - name: A brake has tripped
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_brake_trips_total', values: 0x20 1x30}]
    promql_expr_test: [{expr: *firing, eval_time: 22m, exp_samples: [{labels: '{alertname="WeirRuleBraked"}', value: 1}]}]
  - name: One erasure takes a few minutes, and a later one never ends
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_erasures_unfinished', values: 1x5 0x9 1x44}]
    promql_expr_test:
      - {expr: *firing, eval_time: 40m, exp_samples: []}
      - {expr: *firing, eval_time: 50m, exp_samples: [{labels: '{alertname="WeirErasureUnfinished"}', value: 1}]}
  - name: One instance stopped sweeping long ago, and the other a day ago
    interval: 1m
    input_series: [*ingest, *alerts, *devices, *current,
      {series: 'weir_sweep_age_seconds{instance="a"}', values: 200000+60x60},
      {series: 'weir_sweep_age_seconds{instance="b"}', values: 85000+60x60}]
    promql_expr_test:
      - {expr: *firing, eval_time: 10m, exp_samples: []}
      - {expr: *firing, eval_time: 30m, exp_samples: [{labels: '{alertname="WeirSweepOverdue"}', value: 1}]}
