# Proposed from the data, which passed them all that day. This file is yours to edit.
# `askbook check` runs it.

version: 1
checks:
  - name: jobs_schema
    kind: schema
    table: jobs
    columns:
      id: number
      day: date
      region: text
      owner_email: text
      status: text
      code: text

  - name: jobs_volume
    kind: volume
    table: jobs
    amber: {below: 3100}
    red: {below: 1700}

  - name: jobs_day_freshness
    kind: freshness
    table: jobs
    column: day
    amber: 2 days
    red: 3 days

  - name: jobs_recent_volume
    kind: volume
    table: jobs
    time: day
    days: 7
    amber: {fall: 30%}
    red: {fall: 60%}

  - name: jobs_daily_volume
    kind: volume
    table: jobs
    time: day
    days: 1
    amber: {fall: 25%, rise: 35%}
    red: {fall: 40%, rise: 70%}

  - name: jobs_unique
    kind: duplicates
    table: jobs
    column: id

  - name: jobs_complete
    kind: nulls
    table: jobs
    columns: [id, day, region, owner_email, status]

  - name: jobs_region_accepted_values
    kind: accepted_values
    table: jobs
    column: region
    values: [East, North, South, West]
    amber: 0
    red: 5%

  - name: jobs_status_accepted_values
    kind: accepted_values
    table: jobs
    column: status
    values: [failed, ok]
    amber: 0
    red: 5%
