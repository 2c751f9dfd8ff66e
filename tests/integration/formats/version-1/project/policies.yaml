version: 1
roles:
  admin: { operations: all, tables: all }
  lead:
    operations: [query, browse, sql]
    tables: [jobs]
    hiddenColumns: [jobs.code]
    rows:
      jobs: { region: { attribute: region } }
    masks:
      jobs.owner_email: email
users:
  ann: { role: lead, attributes: { region: East }, demoPassword: ann-demo }
