# Queries that answer their questions first, as anchor numbers. %verify adds to them.
# These examples were written by a model. In your own project, save what a person has checked.
version: 1
verified:
  - question: How healthy were connections in the last 7 days?
    also:
      - connection health in the last 7 days
    day: 2026-03-15
    plan:
      measures:
        - { member: connections.connection_attempts }
        - { member: connections.connection_success_rate }
        - { member: connections.p95_connect_time }
        - { member: connections.drop_rate }
      periods:
        - { member: connections.started_at, from: 2026-03-08, before: 2026-03-15 }
    uses:
      calendar: 314f7d65fd10
      connections.connection_attempts: a188e965aaf0
      connections.connection_success_rate: e1d019425bbd
      connections.drop_rate: a8b4da169f92
      connections.p95_connect_time: d9ff30c987d9
      connections.started_at: bedab3b82057
      joins: 6fe154150459
      scope: ac9e31b57df4

  # A rate from a handful of attempts is noise, so a pair needs 30 of them.
  - question: Where did connections fail most in the last 7 days?
    also:
      - failure hot spots in the last 7 days
    day: 2026-03-15
    plan:
      measures:
        - { member: connections.connection_failure_rate }
        - { member: connections.connection_attempts }
      dimensions:
        - { member: connections.country }
        - { member: connections.protocol }
      filters:
        - { member: connections.connection_attempts, operator: gte, values: [30] }
      periods:
        - { member: connections.started_at, from: 2026-03-08, before: 2026-03-15 }
      limit: { count: 10 }
    uses:
      calendar: 314f7d65fd10
      connections.connection_attempts: a188e965aaf0
      connections.connection_failure_rate: c7bd97f59816
      connections.country: 426596f92386
      connections.protocol: 2bbcf314e399
      connections.started_at: bedab3b82057
      joins: 6fe154150459
      scope: ac9e31b57df4
