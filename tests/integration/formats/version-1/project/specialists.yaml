version: 1
default: Operations
specialists:
  - name: Operations
    focus: Jobs, and how they end
    cubes: [jobs]
