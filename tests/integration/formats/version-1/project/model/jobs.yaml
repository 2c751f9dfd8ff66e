# Inferred by `askbook init` from names, types and keys. This file is yours to edit.
# Answers show a meaning as inferred until you remove its `inferred: true`.

version: 1
cubes:
  - name: jobs
    sql_table: jobs
    meta:
      inferred: true
      time_dimension: day

    # What a question can group or filter by. Add `meta.synonyms` for other words.
    dimensions:
      - name: id
        sql: '{CUBE}.id'
        type: number
        primary_key: true
        meta:
          inferred: true
      - name: day
        sql: '{CUBE}.day'
        type: time
        meta:
          inferred: true
      - name: region
        sql: '{CUBE}.region'
        type: string
        meta:
          inferred: true
      - name: owner_email
        sql: '{CUBE}.owner_email'
        type: string
        meta:
          inferred: true
          sensitivity: personal
      - name: status
        sql: '{CUBE}.status'
        type: string
        meta:
          inferred: true
      - name: code
        sql: '{CUBE}.code'
        type: string
        meta:
          inferred: true

    # The numbers that have one agreed meaning. Any dimension can also be aggregated.
    measures:
      - name: count
        type: count
        meta:
          inferred: true
