cubes:
  - name: order_lines
    sql_table: order_lines
    description: One row per line of an order, whatever the order's status.
    meta:
      synonyms: [line items, order items]
      time_dimension: orders.order_date

    joins:
      - name: orders
        relationship: many_to_one
        sql: '{CUBE}.order_id = {orders}.order_id'
      - name: products
        relationship: many_to_one
        sql: '{CUBE}.product_id = {products}.product_id'

    measures:
      - name: revenue
        type: sum
        sql: revenue
        description: The value of all orders placed, after discounts.
        meta:
          currency: USD
          synonyms: [sales, rev, turnover, gross revenue, spend, spending]
          traps:
            - Revenue includes orders that were later cancelled or returned. Net revenue leaves them out.
      - name: net_revenue
        type: sum
        sql: revenue
        filters:
          - sql: "{orders.status} = 'completed'"
        description: The revenue of orders that were neither cancelled nor returned.
        meta:
          currency: USD
          synonyms: [net sales]
      - name: units_sold
        type: sum
        sql: quantity
        description: Units in all orders placed.
        meta:
          synonyms: [units, items sold, quantity sold, sales volume, unit sales]
      - name: discounts
        type: sum
        sql: discount
        description: The money taken off list prices.
        meta:
          currency: USD
          synonyms: [discounts given, markdowns]
      - name: discount_rate
        type: number
        sql: '{discounts} / ({revenue} + {discounts})'
        format: percent
        description: Discounts as a share of what the goods would have cost at list price.
        meta:
          synonyms: [discount percentage]
      - name: cost_of_goods
        type: sum
        sql: quantity * {products.unit_cost}
        description: What the units sold cost the chain.
        meta:
          currency: USD
          synonyms: [cost of goods sold, COGS, cost of sales]
      - name: gross_profit
        type: number
        sql: '{revenue} - {cost_of_goods}'
        description: Revenue less the cost of goods.
        meta:
          currency: USD
          synonyms: [profit]
      - name: gross_margin
        type: number
        sql: '{gross_profit} / {revenue}'
        format: percent
        description: Gross profit as a share of revenue.
        meta:
          synonyms: [margin, profit margin, gross profit margin]
      - name: average_order_value
        type: number
        sql: '{revenue} / count(DISTINCT order_id)'
        description: Revenue per order.
        meta:
          currency: USD
          synonyms:
            [
              AOV,
              revenue per order,
              average basket value,
              average order amount,
              average ticket,
              average transaction value,
            ]
      - name: units_per_order
        type: number
        sql: '{units_sold} / count(DISTINCT order_id)'
        description: The mean number of units in an order.
        meta:
          synonyms: [items per order, basket size]
      - name: average_selling_price
        type: number
        sql: '{revenue} / {units_sold}'
        description: Revenue per unit sold.
        meta:
          currency: USD
          synonyms: [ASP, revenue per unit]

    dimensions:
      - name: order_line_id
        title: Order line ID
        sql: order_line_id
        type: number
        primary_key: true
        description: Identifies the line.
      - name: quantity
        sql: quantity
        type: number
        description: The units on the line.
      - name: unit_price
        sql: unit_price
        type: number
        description: The price of one unit, before the discount.
        meta:
          currency: USD
      - name: line_discount
        sql: discount
        type: number
        description: The money taken off the whole line.
        meta:
          currency: USD
          traps:
            - The discount is in dollars for the whole line. It is not a percentage.
      - name: line_amount
        sql: revenue
        type: number
        description: Quantity times unit price, less the discount.
        meta:
          currency: USD
          synonyms: [line total, line value]

    segments:
      - name: discounted
        sql: discount > 0
        description: Lines that were sold below list price.
