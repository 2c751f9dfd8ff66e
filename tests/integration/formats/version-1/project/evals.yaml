version: 1
minAccuracy: 1
maxWrong: 0
questions:
  - { question: how many jobs?, rows: [[3500]] }
  - question: and by region
    after: how many jobs?
    category: follow-up
    sql: SELECT region, count(*) FROM jobs GROUP BY 1
  - { question: how many jobs?, as: ann, rows: [[875]], secret: SELECT count(*) FROM jobs }
  - { question: what is the latency?, status: unavailable }
