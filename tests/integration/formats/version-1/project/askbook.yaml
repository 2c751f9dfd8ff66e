# An Askbook project. Its definitions are in model/; `askbook validate` checks them.
version: 1

# A postgres:// URL, a .duckdb file, a data file or a folder, or a list of files and folders.
# Paths start from this file. A password belongs in PGPASSWORD or ~/.pgpass.
db: jobs.csv

# The calendar by which "last week" and "Q3" are read. The default time zone is the machine's.
# timeZone: Europe/Berlin
# weekStart: monday
# fiscalYearStart: 1

# Limits on every query.
# rowCap: 10000
# timeoutSeconds: 60

# Rows to which every query is confined.
# scope:
#   - column: app_version
#     equals: '2.1.0'
