# Queries that answer their questions first, as anchor numbers. %verify adds to them.
# These examples were written by a model. In your own project, save what a person has checked.
version: 1
verified:
  - question: How did the regions do last month?
    also:
      - regional scorecard
    day: 2026-03-15
    plan:
      measures:
        - { member: order_lines.revenue }
        - { member: orders.order_count }
        - { member: order_lines.gross_margin }
      dimensions:
        - { member: regions.region_name }
      periods:
        - { member: orders.order_date, from: 2026-02-01, before: 2026-03-01 }
    uses:
      calendar: 314f7d65fd10
      joins: a81867ce1954
      order_lines.gross_margin: 28cd4348d6ff
      order_lines.revenue: 0ac24389470f
      orders.order_count: a188e965aaf0
      orders.order_date: 6acc66190dd0
      regions.region_name: 92187ef76ebe

  # This says where revenue moved. It does not say why.
  - question: Which categories moved revenue in the West last month?
    also:
      - revenue change by category in the West last month
    day: 2026-03-15
    plan:
      measures:
        - { member: order_lines.revenue }
      dimensions:
        - { member: products.category }
      filters:
        - { member: regions.region_name, operator: in, values: [West] }
      periods:
        - { member: orders.order_date, from: 2026-02-01, before: 2026-03-01 }
      calculations:
        - { kind: previous, measure: 0, offset: month }
    uses:
      calendar: 314f7d65fd10
      joins: a81867ce1954
      order_lines.revenue: 0ac24389470f
      orders.order_date: 6acc66190dd0
      products.category: 2715c9206a2d
      regions.region_name: 92187ef76ebe

  # A repeat buyer has an order before the month. Cancelled orders count on neither side.
  - question: How many of last month's buyers had bought before?
    also:
      - repeat buyers last month
    day: 2026-03-15
    sql: |-
      SELECT count(DISTINCT orders.customer_id) AS repeat_buyers
      FROM orders
      WHERE order_date >= DATE '2026-02-01' AND order_date < DATE '2026-03-01'
        AND status <> 'cancelled'
        AND customer_id IN (
          SELECT customer_id FROM orders
          WHERE order_date < DATE '2026-02-01' AND status <> 'cancelled'
        )
    uses:
      calendar: 314f7d65fd10
      orders.active_customers: 87afedec30ab
