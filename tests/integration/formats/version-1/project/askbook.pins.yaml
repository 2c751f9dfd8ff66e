# The queries behind the questions in this folder's notebooks. Commit it with them.
# A rerun executes these, with no model. To change one, ask again with %ask --fresh.

version: 1
pins:
  - question: forecast the number of jobs for the next 3 days
    data: project .
    day: 2026-03-15
    trust: compiled
    analysis:
      kind: forecast
      settings:
        time: jobs.day
        horizon: next 3 days
    plan:
      measures:
        - { member: jobs, aggregate: count }
    uses:
      joins: 66c676c27d68
      table jobs: 9bb1d373705b

  - question: how many jobs by region?
    data: project .
    day: 2026-03-15
    trust: compiled
    plan:
      measures:
        - { member: jobs, aggregate: count }
      dimensions:
        - { member: jobs.region }
    uses:
      jobs.region: ca7d2326bebf
      joins: 66c676c27d68
      table jobs: 9bb1d373705b

  - question: why did the number of failed jobs rise last week?
    data: project .
    day: 2026-03-15
    trust: compiled
    analysis:
      kind: why
      settings:
        direction: up
        time: jobs.day
        compares: periods
    plan:
      measures:
        - { member: jobs, aggregate: count }
      filters:
        - { member: jobs.status, operator: in, values: [ failed ] }
      periods:
        - { member: jobs.day, from: 2026-03-02, before: 2026-03-09 }
    dates:
      - { phrase: last week, from: 2026-03-02, before: 2026-03-09 }
    uses:
      calendar: 314f7d65fd10
      jobs.day: 89f315f0512f
      jobs.status: 38613637172d
      joins: 66c676c27d68
      table jobs: 9bb1d373705b
