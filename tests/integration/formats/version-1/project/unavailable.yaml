version: 1
unavailable:
  - name: run time
    synonyms: [latency]
    redirect: The scheduler has it.
