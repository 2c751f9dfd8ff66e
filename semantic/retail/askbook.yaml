# A chain of stores, with synthetic data that is made on first use.
version: 1
generate: data.sql
timeZone: UTC
