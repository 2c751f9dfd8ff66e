cubes:
  - name: orders
    sql_table: orders
    description: One row per order. Its amounts are in the order lines.
    meta:
      synonyms: [purchases, transactions]
      traps:
        - An order has several lines. After a join to order_lines, count distinct order_id.
      funnels:
        - name: order
          steps:
            - name: placed
            - name: filled
              segment: was_filled
            - name: kept
              segment: was_kept

    joins:
      - name: customers
        relationship: many_to_one
        sql: '{CUBE}.customer_id = {customers}.customer_id'
      - name: stores
        relationship: many_to_one
        sql: '{CUBE}.store_id = {stores}.store_id'

    measures:
      - name: order_count
        title: Orders
        type: count
        description: All orders placed, cancelled and returned ones too.
        meta:
          synonyms: [orders placed, order volume]
      - name: returned_orders
        type: count
        filters:
          - sql: status = 'returned'
        description: Orders that the customer sent back.
        meta:
          synonyms: [returns]
      - name: cancelled_orders
        type: count
        filters:
          - sql: status = 'cancelled'
        description: Orders that were cancelled before they were filled.
        meta:
          synonyms: [cancellations]
      - name: return_rate
        type: number
        sql: '{returned_orders} / ({order_count} - {cancelled_orders})'
        format: percent
        description: The share of filled orders that were sent back.
      - name: cancellation_rate
        type: number
        sql: '{cancelled_orders} / {order_count}'
        format: percent
        description: The share of all orders that were cancelled.
        meta:
          synonyms: [cancel rate]
      - name: active_customers
        type: count_distinct
        sql: customer_id
        description: Customers who placed at least one order.
        meta:
          synonyms: [buyers, shoppers, unique customers, distinct customers, paying customers]
      - name: orders_per_customer
        type: number
        sql: '{order_count} / {active_customers}'
        description: The mean number of orders that an active customer placed.
        meta:
          synonyms: [order frequency, purchase frequency]
      - name: revenue_per_customer
        type: number
        sql: '{order_lines.revenue} / {active_customers}'
        description: What an active customer spent, on average.
        meta:
          currency: USD
          synonyms: [average revenue per customer, average customer spend]

    dimensions:
      - name: order_id
        title: Order ID
        sql: order_id
        type: number
        primary_key: true
        description: Identifies the order.
        meta:
          synonyms: [order number]
      - name: order_date
        sql: order_date
        type: time
        description: The day on which the order was placed.
        meta:
          synonyms: [date, purchase date]
      - name: channel
        sql: channel
        type: string
        description: in store, online or pickup.
        meta:
          synonyms: [sales channel]
          aliases:
            in store: [in-store, walk-in, offline, brick and mortar]
            online: [web, website, web site, web shop, online store, e-commerce]
            pickup: [pick-up, click and collect]
      - name: status
        sql: status
        type: string
        description: completed, returned or cancelled.
        meta:
          synonyms: [order status]
          aliases:
            cancelled: [canceled]
            returned: [sent back]

    segments:
      - name: was_filled
        sql: status <> 'cancelled'
        public: false
        description: Orders that were not cancelled.
      - name: was_kept
        sql: status = 'completed'
        public: false
        description: Orders that were neither cancelled nor returned.
